#pragma once

#include "cli/migrate/plan/runner.h"

namespace stateguard {

// What an earlier run of `grow` or `recreate` has left.
struct Leftovers {
  Json config_map;  // This is null if it has left no saved copy.
  bool is_gone = false;
};

// Waits for a StatefulSet that the earlier run has begun to delete.
Leftovers FindLeftovers(const PlanClient& client);

// Returns the plan that creates the StatefulSet from the saved copy. Throws InputError if that is stale or forged.
Plan PlanOfRecovery(const PlanClient& client, const Json& config_map);

}  // namespace stateguard
