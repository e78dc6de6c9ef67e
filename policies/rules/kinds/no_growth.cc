#include <cmath>

#include "policies/core/quantity.h"
#include "policies/rules/guarded_field.h"
#include "policies/rules/kinds/kinds.h"

namespace stateguard {
namespace {

double WholeUnits(const Json& size, double unit) {
  return std::floor(ParseQuantity(ScalarText(size)).value_or(Decimal()).Approximate() / unit);
}

Rule LoadNoGrowth(const Config& policy, Binder& binder) {
  const Config within = policy["within"];
  const double unit = within ? ParseQuantity(within.String()).value_or(Decimal()).Approximate() : 0;
  if (within && unit <= 0) within.Fail("'within' must be a quantity above zero, such as 1Gi");
  return [field = GuardedField(policy, binder, ValueType::kQuantity), unit](const Context& context) {
    Findings findings;
    for (const auto& move : field.Moves(context, std::partial_ordering::greater)) {
      if (unit > 0 && WholeUnits(*move.change.new_value, unit) > WholeUnits(move.baseline, unit)) continue;
      findings.push_back(move.ToFinding());
    }
    return findings;
  };
}

}  // namespace

RuleKind NoGrowthKind() {
  return {"no-growth",
          "A size or count must not go up.",
          WithGuardedFieldKeys(
              {{"within", "string", "Report only growth that stays within one whole multiple of this quantity."}}),
          {Operation::kUpdate},
          LoadNoGrowth};
}

}  // namespace stateguard
