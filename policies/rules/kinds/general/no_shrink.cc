// A disk cannot shrink, and a lower count, retention or version can lose data. This reads the value at `path`, and the
// evidence of the value in effect.

#include "policies/rules/guarded_field.h"
#include "policies/rules/rule.h"

namespace stateguard {
namespace {

Rule LoadNoShrink(const Config& policy, Binder& binder) {
  return [field = GuardedField(policy, binder, ValueType::kQuantity)](const Context& context) {
    Faults faults;
    for (const auto& move : field.Moves(context, std::partial_ordering::less))
      faults.emplace_back(move.ToFault()).self_evident = field.type().is_size;
    return faults;
  };
}

}  // namespace

RuleKind NoShrinkKind() {
  return {"no-shrink",
          "A size, count, period or version must not go down. Values are quantities unless `as` says otherwise.",
          WithGuardedFieldKeys({}),
          {Operation::kUpdate},
          LoadNoShrink};
}

}  // namespace stateguard
