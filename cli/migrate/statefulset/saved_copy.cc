#include "cli/migrate/statefulset/saved_copy.h"

#include "cli/common/sha256.h"
namespace stateguard {
namespace {

constexpr const char* kSavedKey = "statefulset.json";

}  // namespace

std::string CopyName(const Target& target) { return "stateguard-grow-" + target.name; }

Json CopyIn(const Json& config_map) { return ParseJson(Text(At(config_map, "data", kSavedKey))).value_or(Json()); }

std::string SealOf(const Json& copy) {
  Json sealed = Json::array({UidOf(copy), At(copy, "status", "updateRevision"), WithoutServerFields(copy)});
  for (const Json& entry : Items(At(copy, "metadata", "managedFields"))) {
    if (Text(At(entry, "subresource")) != "status") sealed.push_back(entry);
  }
  return Sha256(Dump(sealed));
}

void SaveCopy(const PlanClient& client, const Json& statefulset) {
  SaveText(client, CopyName(client.target()), kSavedKey, Dump(statefulset));
}

void DeleteCopy(const PlanClient& client) {
  const ApiWrite request{.method = "DELETE", .type = ConfigMapType(), .name = CopyName(client.target())};
  if (const ApiReply reply = client.Send(request); !reply.ok() && reply.status != 404) request.Fail(reply);
}

}  // namespace stateguard
