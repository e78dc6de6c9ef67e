// A database needs enough members of a role across all of its pools. This adds up a field over the entries at `path`.

#include "policies/rules/condition.h"
#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct Total {
  FieldPath entries;
  Conditions having;
  std::optional<FieldPath> sum;
  Predicate test;
  std::optional<Operand> drop_below;

  [[nodiscard]] Json Count(const std::vector<Pair>& pairs, const Context& context, Side side) const {
    int64_t total = 0;
    for (const Pair& pair : pairs) {
      const Json& entry = side == Side::kOld ? *pair.old_value : *pair.new_value;
      if (entry.is_null() || !AllHold(having, context.Inner(pair), side)) continue;
      total += sum ? AsCount(sum->Get(entry)) : 1;
    }
    return total;
  }

  Faults operator()(const Context& context) const {
    const Pair& base = context.Base(entries);
    const std::vector<Pair> pairs = Expand(base, entries);
    const Json before = base.in_old ? Count(pairs, context, Side::kOld) : Json();
    const Json after = Count(pairs, context, Side::kNew);
    if (pairs.empty() || Same(before, after)) return {};
    const int64_t drop = Integer(before).value_or(0) - Integer(after).value_or(0);
    const auto limit = drop_below ? Integer(drop_below->Largest(context, Side::kOld)) : std::nullopt;
    const bool drops_too_far = limit && drop > 0 && drop >= *limit;
    if (!drops_too_far && test.Passes(after, context, Side::kNew) != Truth::kFalse) return {};
    const FieldPath& first = pairs.front().path;
    Fault fault = Changed({.path = first.Slice(0, first.steps().size() - 1),
                           .old_value = &before,
                           .new_value = &after,
                           .in_old = base.in_old});
    fault.change += " in total";
    return {fault};
  }
};

Rule LoadTotal(const Config& policy, Binder& binder) {
  const FieldPath entries = binder.Path(policy["path"]);
  Binder inner = binder.Inside(binder.Spell(entries));
  Total rule{entries, LoadConditions(policy["having"], inner),
             policy["sum"] ? std::optional(inner.Path(policy["sum"])) : std::nullopt, Predicate(policy, binder),
             policy["dropBelow"] ? std::optional(Operand(policy["dropBelow"], binder)) : std::nullopt};
  if (rule.test.empty() && !rule.drop_below) policy.Fail("total needs a test, such as 'atLeast' or 'dropBelow'");
  return rule;
}

}  // namespace

RuleKind TotalKind() {
  return {"total",
          "When a total over the entries of a list changes, it must pass the tests.",
          WithPredicateKeys({
              {"path", "string", "The entries, as in `spec.pools[name]`.", true},
              {"having", "condition[]", "Count only entries for which these hold."},
              {"sum", "string", "The field to add up. Left out, each entry counts as one."},
              {"dropBelow", "operand", "One edit must lower the total by less than this."},
          }),
          {Operation::kCreate, Operation::kUpdate, Operation::kScan},
          LoadTotal};
}

}  // namespace stateguard
