#include "policies/rules/kinds/kinds.h"
#include "policies/rules/value_test.h"

namespace stateguard {
namespace {

struct AllowedValues {
  std::vector<FieldPath> paths;
  ValueTest test;
  bool required;
  bool even_if_old;

  [[nodiscard]] bool Fails(const Json& value, const Context& context, Side side) const {
    return value.is_null() ? required : test.Passes(value, context, side) == false;
  }

  // In a list of plain values, one that only moved is an old fault too.
  [[nodiscard]] bool IsOldFault(const FieldPath& path, const Pair& place, const Context& context) const {
    const Json& value = *place.new_value;
    if (even_if_old || !context.Base(path).in_old || !Fails(value, context, Side::kOld)) return false;
    if (place.in_old && Same(*place.old_value, value)) return true;
    return path.steps().back().kind == FieldPath::Step::Kind::kEachItem &&
           std::ranges::any_of(path.GetAll(context.Base(path, Side::kOld)),
                               [&](const Json* old) { return Same(*old, value); });
  }

  Findings operator()(const Context& context) const {
    // Bounds the search for old faults in a hostile list.
    constexpr size_t kMaxFaults = 100;
    Findings findings;
    size_t faults = 0;
    for (const FieldPath& path : paths) {
      for (const Pair& place : Expand(context.Base(path), path)) {
        if (!place.in_new || !Fails(*place.new_value, context, Side::kNew)) continue;
        if (++faults > kMaxFaults) return findings;
        if (!IsOldFault(path, place, context)) findings.push_back(Changed(place));
      }
    }
    return findings;
  }
};

Rule LoadAllowedValues(const Config& policy, Binder& binder) {
  AllowedValues rule{binder.Paths(policy["path"]), ValueTest(policy, binder), policy["present"].BoolOr(false),
                     policy["evenIfOld"].BoolOr(false)};
  if (rule.test.empty()) policy.Fail("allowed-values needs a test, such as 'oneOf', 'matches' or 'atLeast'");
  return rule;
}

}  // namespace

RuleKind AllowedValuesKind() {
  return {
      "allowed-values",
      "A field must pass the tests. An absent one passes unless `present` is true, and so does a fault that the edit "
      "leaves as it was.",
      WithValueTestKeys({
          {"path", "string[]", "The field.", true},
          {"evenIfOld", "boolean", "Report an old fault too, for a policy whose `when` shows that the edit wakes it."},
      }),
      {Operation::kCreate, Operation::kUpdate, Operation::kScan},
      LoadAllowedValues};
}

}  // namespace stateguard
