#include "policies/admit/redaction.h"

#include <map>

#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string DecodedBase64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  uint32_t bits = 0;
  uint32_t count = 0;
  for (const char c : text) {
    const size_t digit = kDigits.find(c);
    if (digit == std::string_view::npos) continue;
    bits = (bits << 6U) | static_cast<uint32_t>(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

std::map<std::string, std::string> ValuesOf(const Json& secret) {
  std::map<std::string, std::string> values;
  // SOPS encrypts the same value differently each time, so an encrypted value cannot be compared.
  const auto is_encrypted = [](const Json& value) { return Text(value).starts_with("ENC["); };
  for (const auto& [key, value] : Members(At(secret, "data")))
    values[key] = is_encrypted(value) ? "ENC" : DecodedBase64(Text(value));
  for (const auto& [key, value] : Members(At(secret, "stringData")))
    values[key] = is_encrypted(value) ? "ENC" : ScalarText(value);
  return values;
}

// Only stateguard's own annotations are kept, because tools store copies of the manifest in others.
Json Outline(const Json& secret) {
  if (secret.is_null()) return nullptr;
  Json outline = {{"apiVersion", At(secret, "apiVersion")}, {"kind", At(secret, "kind")}, {"data", Json::object()}};
  for (const char* key : {"name", "namespace", "uid", "labels", "ownerReferences", "deletionTimestamp"})
    outline["metadata"][key] = At(secret, "metadata", key);
  for (const auto& [name, value] : Members(At(secret, "metadata", "annotations"))) {
    if (name.starts_with("stateguard.dev/")) outline["metadata"]["annotations"][name] = value;
  }
  return outline;
}

}  // namespace

Edit Redacted(const Edit& edit) {
  Edit redacted = edit;
  redacted.old_object = Outline(edit.old_object);
  redacted.new_object = Outline(edit.new_object);
  const auto before = ValuesOf(edit.old_object);
  for (const auto& [key, value] : before) redacted.old_object["data"][key] = value.empty() ? "empty" : "old";
  for (const auto& [key, value] : ValuesOf(edit.new_object)) {
    const auto old = before.find(key);
    const char* age = old != before.end() && old->second == value ? "old" : "new";
    redacted.new_object["data"][key] = value.empty() ? "empty" : age;
  }
  return redacted;
}

}  // namespace stateguard
