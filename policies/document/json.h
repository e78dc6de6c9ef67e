#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

// These accessors never throw, because a rule may get an object whose schema nobody has checked. As in Kubernetes, null
// and absent are the same thing.
namespace stateguard {

using Json = nlohmann::json;

// Copying and printing a Json recurse, so every reader refuses anything deeper.
inline constexpr size_t kMaxDepth = 512;

const Json& Null();

// Returns the member at those keys, or null.
const Json& At(const Json& object, std::string_view key);
template <typename... Keys>
  requires(sizeof...(Keys) > 1)
const Json& At(const Json& object, const Keys&... keys) {
  const Json* value = &object;
  ((value = &At(*value, std::string_view(keys))), ...);
  return *value;
}

// Each of these returns an empty result for a value of another type.
std::string_view Text(const Json& value);
std::optional<int64_t> Integer(const Json& value);
const Json::array_t& Items(const Json& value);
const Json::object_t& Members(const Json& value);

// Reads a count, such as of replicas. Kubernetes has those as int32, so the result is clamped to lie between zero and
// that type's limit, and no sum or difference of counts overflows.
int64_t AsCount(const Json& value, int64_t fallback = 0);

// Returns a string as it is, a number or boolean as JSON writes it, and "" for anything else.
std::string ScalarText(const Json& value);

// Reports whether the value is null, an empty list or an empty map.
bool IsEmpty(const Json& value);

// Tests equality, exactly for numbers too. Json's own operator takes -1 to equal 2^64-1.
bool Same(const Json& a, const Json& b);

// Serializes the value. Unlike Json::dump, it does not throw on invalid UTF-8.
std::string Dump(const Json& value, int indent = -1);

// Returns nothing if the JSON is invalid or deeper than kMaxDepth.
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

// These return the two halves of the apiVersion of an object or a reference. The group of "v1" is empty.
std::string_view ApiGroupOf(const Json& object);
std::string_view VersionOfKind(const Json& object);
bool IsCustomGroup(std::string_view group);

// Returns the ownerReference that has `controller: true`, or null.
const Json& ControllerOf(const Json& object);

inline const Json::array_t& OwnersOf(const Json& object) { return Items(At(object, "metadata", "ownerReferences")); }
inline std::string_view UidOf(const Json& object) { return Text(At(object, "metadata", "uid")); }

// Returns an ObjectReference to the object.
Json ReferenceTo(const Json& object);

// Returns a text such as "StatefulSet db".
std::string KindAndName(const Json& object);

}  // namespace stateguard
