// The CrateDB operator works from the spec that it last handled, and only from a part of it. This value type compares
// that part.

#include "policies/rules/value_type.h"

namespace stateguard {
namespace {

// Returns the part of a spec for which the operator runs its long operations. A string is the operator's annotation,
// which holds the last object that it handled.
std::optional<Json> OperatedPart(const Json& value) {
  const Json note = value.is_string() ? ParseJson(Text(value)).value_or(Json()) : Json();
  const Json& spec = value.is_string() ? At(note, "spec") : value;
  if (!At(spec, "nodes").is_object()) return std::nullopt;
  return Json::array({At(spec, "nodes"), At(spec, "cluster", "version")});
}

}  // namespace

ValueType CrateHandledSpecType() {
  const auto compare = [](const Json& a, const Json& b) {
    const auto left = OperatedPart(a);
    const auto right = OperatedPart(b);
    return left && right && Same(*left, *right) ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
  };
  return {"crate-handled-spec", compare, [](const Json& value) { return OperatedPart(value).has_value(); }};
}

}  // namespace stateguard
