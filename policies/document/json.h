#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

// Accessors that never throw: a rule may be handed an object whose schema nobody has checked.
// As in Kubernetes, null and absent are the same thing.
namespace stateguard {

using Json = nlohmann::json;

// Copying and printing a Json recurse, so every reader refuses anything deeper.
inline constexpr size_t kMaxDepth = 512;

const Json& Null();

// The member at those keys, or null.
const Json& At(const Json& object, std::string_view key);
template <typename... Keys>
  requires(sizeof...(Keys) > 1)
const Json& At(const Json& object, const Keys&... keys) {
  const Json* value = &object;
  ((value = &At(*value, std::string_view(keys))), ...);
  return *value;
}

// Each is empty for a value of another type.
std::string_view Text(const Json& value);
std::optional<int64_t> Integer(const Json& value);
const Json::array_t& Items(const Json& value);
const Json::object_t& Members(const Json& value);

// A string as it is, a number or boolean as JSON writes it, anything else as nothing.
std::string ScalarText(const Json& value);

// Null, or a list or map with nothing in it.
bool IsEmpty(const Json& value);

// Equality that is exact for numbers, where Json's own takes -1 for 2^64-1.
bool Same(const Json& a, const Json& b);

// Never throws on invalid UTF-8.
std::string Dump(const Json& value, int indent = -1);

// Empty for invalid JSON and for JSON deeper than kMaxDepth.
std::optional<Json> ParseJson(std::string_view text);

inline std::string_view NameOf(const Json& object) { return Text(At(object, "metadata", "name")); }
inline std::string_view NamespaceOf(const Json& object) { return Text(At(object, "metadata", "namespace")); }
inline std::string_view Label(const Json& object, std::string_view key) {
  return Text(At(object, "metadata", "labels", key));
}
inline std::string_view Annotation(const Json& object, std::string_view key) {
  return Text(At(object, "metadata", "annotations", key));
}
inline bool IsTerminating(const Json& object) { return !At(object, "metadata", "deletionTimestamp").is_null(); }

// The halves of the apiVersion of an object, or of a reference to one. "v1" has no group.
std::string_view ApiGroupOf(const Json& object);
std::string_view ApiVersionOf(const Json& object);
bool IsCustomGroup(std::string_view group);

// The ownerReference that has `controller: true`, or null.
const Json& ControllerOf(const Json& object);

inline const Json::array_t& OwnersOf(const Json& object) { return Items(At(object, "metadata", "ownerReferences")); }
inline std::string_view UidOf(const Json& object) { return Text(At(object, "metadata", "uid")); }

// As an ObjectReference.
Json ReferenceTo(const Json& object);

// "StatefulSet db".
std::string KindAndName(const Json& object);

}  // namespace stateguard
