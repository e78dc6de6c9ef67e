#pragma once

#include <vector>

#include "cli/grow/copy_checks.h"

namespace stateguard {

// The work that a run has to do for an existing StatefulSet.
struct GrowPlan {
  bool has_leftovers = false;  // An earlier run has left a saved copy, or held PVCs.
  std::vector<const Json*> small_claims{};
  bool awaits_resize = false;
  bool recreates = false;
};

void PrintPlan(const GrowClient& client, const Json& live, const GrowPlan& plan);
// Shows what would be created from a saved copy.
void PrintRecoveryPlan(const GrowClient& client, const CheckedCopy& copy);

}  // namespace stateguard
