// An operator may stall on a value that its CRD accepts. This reads the fields at `path`.

#include <set>

#include "policies/rules/predicate.h"
#include "policies/rules/rule.h"

namespace stateguard {
namespace {

struct AllowedValues {
  std::vector<FieldPath> paths;
  Predicate test;
  bool required;
  bool even_if_old;
  bool tests_key;

  [[nodiscard]] bool Fails(const Json& value, const Context& context, Side side) const {
    const bool is_absent = test.extracts() ? test.Subject(value).is_null() : value.is_null();
    return is_absent ? required : test.Passes(value, context, side) == Truth::kFalse;
  }

  // In a list of plain values, a bad value that has only moved also counts as an old fault.
  [[nodiscard]] static std::set<std::string> OldItems(const FieldPath& path, const Context& context) {
    std::set<std::string> items;
    if (path.steps().back().kind != FieldPath::Step::Kind::kEachItem) return items;
    for (const Json* item : path.GetAll(context.Base(path, Side::kOld))) items.insert(Dump(*item));
    return items;
  }

  Faults operator()(const Context& context) const {
    Faults faults;
    for (const FieldPath& path : paths) {
      if (!path.HasWildcard() && !Fails(context.Get(path, Side::kNew), context, Side::kNew)) continue;
      const bool spares_old = !even_if_old && context.Base(path).in_old;
      const std::set<std::string> old_items = OldItems(path, context);
      for (const Pair& place : Expand(context.Base(path), path)) {
        const Json key = tests_key ? Json(place.path.steps().back().name) : Json();
        const Json& value = tests_key ? key : *place.new_value;
        if (!place.in_new || !Fails(value, context, Side::kNew)) continue;
        const bool was_there =
            (place.in_old && (tests_key || Same(*place.old_value, value))) || old_items.contains(Dump(value));
        if (!spares_old || !was_there || !Fails(value, context, Side::kOld)) faults.push_back(Changed(place));
      }
    }
    return faults;
  }
};

Rule LoadAllowedValues(const Config& policy, Binder& binder) {
  AllowedValues rule{binder.Paths(policy["path"]), Predicate(policy, binder), policy["present"].BoolOr(false),
                     policy["evenIfOld"].BoolOr(false), policy["testsKey"].BoolOr(false)};
  if (rule.test.empty()) policy.Fail("allowed-values needs a test, such as 'oneOf', 'matches' or 'atLeast'");
  if (rule.even_if_old) binder.ReadsEverything();
  return rule;
}

}  // namespace

RuleKind AllowedValuesKind() {
  return {
      "allowed-values",
      "A field must pass the tests. An absent one passes unless `present` is true, and so does a fault that the edit "
      "leaves as it was.",
      WithPredicateKeys({
          {"path", "string[]", "The field.", true},
          {"evenIfOld", "boolean",
           "Report an old fault too, for a policy whose `when` shows that the edit triggers it."},
          {"testsKey", "boolean", "Test the name of each field instead of its value, as for `spec.users.*`."},
      }),
      {Operation::kCreate, Operation::kUpdate, Operation::kScan},
      LoadAllowedValues};
}

}  // namespace stateguard
