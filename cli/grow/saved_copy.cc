#include "cli/grow/saved_copy.h"

#include <openssl/evp.h>

#include <array>

namespace stateguard {
namespace {

constexpr const char* kSavedKey = "statefulset.json";

std::string Sha256(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::array<unsigned char, 32> digest{};
  if (EVP_Digest(text.data(), text.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1)
    throw std::runtime_error("OpenSSL cannot compute a SHA-256");
  std::string hex;
  for (const unsigned byte : digest) hex += {kDigits[byte / 16], kDigits[byte % 16]};
  return hex;
}

}  // namespace

std::string CopyName(const GrowRequest& request) { return "stateguard-grow-" + request.name; }

Json CopyIn(const Json& config_map) { return ParseJson(Text(At(config_map, "data", kSavedKey))).value_or(Json()); }

std::string SealOf(const Json& copy) {
  Json sealed = Json::array({UidOf(copy), At(copy, "status", "updateRevision"), WithoutServerFields(copy)});
  for (const Json& entry : Items(At(copy, "metadata", "managedFields"))) {
    if (Text(At(entry, "subresource")) != "status") sealed.push_back(entry);
  }
  return Sha256(Dump(sealed));
}

Json WithoutServerFields(Json object) {
  if (!At(object, "metadata").is_object()) return object;
  object.erase("status");
  for (const char* key : {"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
                          "deletionGracePeriodSeconds", "managedFields"})
    object["metadata"].erase(key);
  return object;
}

void SaveCopy(const GrowClient& client, const Json& statefulset) {
  const std::string name = CopyName(client.request());
  const Json body = {{"apiVersion", "v1"},
                     {"kind", "ConfigMap"},
                     {"metadata", {{"name", name}}},
                     {"data", {{kSavedKey, Dump(statefulset)}}}};
  if (!client.TryWrite({.method = "POST", .type = ConfigMapType(), .body = body}))
    client.Write({.method = "PATCH", .type = ConfigMapType(), .name = name, .body = body});
}

void DeleteCopy(const GrowClient& client) {
  const Change change{.method = "DELETE", .type = ConfigMapType(), .name = CopyName(client.request())};
  if (const ApiReply reply = client.Send(change); !reply.ok() && reply.status != 404) change.Fail(reply);
}

}  // namespace stateguard
