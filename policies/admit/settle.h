#pragma once

#include "policies/admit/decision.h"
#include "policies/admit/parents.h"
#include "policies/admit/rule_on.h"

namespace stateguard {

// Finds the mode and the overrides, and rules on each finding. `known` holds the other inputs.
Decision Settle(const Catalog& catalog, const Edit& edit, Evaluation evaluation, RulingInputs known, Parents& parents);

}  // namespace stateguard
