#include "policies/rules/guarded_field.h"
#include "policies/rules/kinds/kinds.h"

namespace stateguard {
namespace {

Rule LoadNoShrink(const Config& policy, Binder& binder) {
  return [field = GuardedField(policy, binder, ValueType::kQuantity)](const Context& context) {
    Findings findings;
    for (const auto& move : field.Moves(context, std::partial_ordering::less)) findings.push_back(move.ToFinding());
    return findings;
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
