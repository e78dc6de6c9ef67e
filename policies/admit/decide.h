#pragma once

#include "policies/admit/decision.h"
#include "policies/admit/parents.h"

namespace stateguard {

// Kubernetes refuses some edits before any validating webhook is called, so the mutating phase explains
// those, besides making repairs.
enum class Phase : uint8_t { kMutate, kValidate };

// Decides one edit in one phase. `serve`, `check` and `test` all use this.
Decision Decide(const Catalog& catalog, const Edit& edit, Phase phase, ClusterReader& cluster, ModeMemory& modes);

// Reports whether an API server would reach the validating phase, because neither stateguard nor Kubernetes refuses
// first.
bool GoesOnAfter(const Decision& early);

// Combines the answers of both phases. The later one already repeats whatever the earlier one did not repair.
Decision Combined(Decision early, Decision late);

// Runs both phases, and returns everything that either finds.
Decision DecideWhole(const Catalog& catalog, Edit edit, ClusterReader& cluster);

}  // namespace stateguard
