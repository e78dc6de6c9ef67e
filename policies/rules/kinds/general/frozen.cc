// An operator reads some fields only once, and ignores a later change or stalls on it. This reads the fields at `path`,
// and the evidence of the value in effect.

#include "policies/rules/guarded_field.h"
#include "policies/rules/rule.h"

namespace stateguard {
namespace {

Rule LoadFrozen(const Config& policy, Binder& binder) {
  return [field = GuardedField(policy, binder, ValueType::kExact), except = binder.Paths(policy["except"]),
          show_values = policy["showValues"].BoolOr(true)](const Context& context) {
    const auto equal = [&](const Pair& leaf) { return Equal(field.type(), *leaf.old_value, *leaf.new_value); };
    const auto excepted = [&](const Pair& leaf) {
      return std::ranges::any_of(except, [&](const FieldPath& path) {
        const size_t depth = leaf.path.steps().size();
        return path.Covers(leaf.path.Slice(std::min(depth, context.Base(path).path.steps().size()), depth));
      });
    };
    Faults faults;
    for (const Pair& change : field.Changed(context)) {
      std::vector<Pair> leaves = DifferingLeaves(change, equal);
      std::erase_if(leaves, excepted);
      if (leaves.empty() || field.Reverts(change, context)) continue;
      for (const Pair& leaf : leaves) {
        faults.push_back(show_values ? Changed(leaf) : Fault{.path = leaf.path, .change = "changed"});
      }
    }
    return faults;
  };
}

}  // namespace

RuleKind FrozenKind() {
  return {"frozen",
          "A field and everything beneath it must stay unchanged. Each finding names one changed leaf.",
          WithGuardedFieldKeys({
              {"except", "string[]", "Paths beneath the field that may change."},
              {"showValues", "boolean", "Set this to false for a field that can hold a credential."},
          }),
          {Operation::kUpdate},
          LoadFrozen};
}

}  // namespace stateguard
