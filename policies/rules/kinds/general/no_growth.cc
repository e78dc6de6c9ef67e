// Some operators cannot grow a disk or a count, and ignore the edit or stall on it. This reads the value at `path`, and
// the evidence of the value in effect.

#include <cmath>

#include "policies/rules/growing_claims.h"
#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/values/quantity.h"

namespace stateguard {
namespace {

double WholeUnits(const Json& size, double unit) { return std::floor(AmountOf(size) / unit); }

Rule LoadNoGrowth(const Config& policy, Binder& binder) {
  const Config within = policy["within"];
  const double unit = within ? AmountOf(within.String()) : 0;
  if (within && unit <= 0) within.Fail("'within' must be a quantity above zero, such as 1Gi");
  return [field = GuardedField(policy, binder, ValueType::kQuantity), claims = GrowingClaims(policy, binder),
          unit](const Context& context) {
    Faults faults;
    for (const auto& move : field.Moves(context, std::partial_ordering::greater)) {
      if (unit > 0 && WholeUnits(*move.change.new_value, unit) > WholeUnits(move.baseline, unit)) continue;
      Fault& fault = faults.emplace_back(move.ToFault());
      if (!claims.declared()) continue;
      fault.revise_remedy = [&, change = move.change](const std::string& remedy) {
        return AdviceDespite(claims.Obstacle(change, field.type(), context), remedy);
      };
    }
    return faults;
  };
}

}  // namespace

RuleKind NoGrowthKind() {
  return {"no-growth",
          "A size or count must not go up. With `claims` or `class`, the advice first says if the PVCs cannot grow.",
          GrowingClaims::WithKeys(
              {{"within", "string", "Report only growth that stays within one whole multiple of this quantity."}}),
          {Operation::kUpdate},
          LoadNoGrowth};
}

}  // namespace stateguard
