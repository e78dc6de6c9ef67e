#pragma once

#include "cli/migrate/move/migration.h"
#include "cli/migrate/plan/runner.h"
#include "policies/storage/storage.h"

namespace stateguard {

// All arguments must outlive the plan. `trash` is empty if the trash is off.

// Returns the plan that carries out the migration, or the rest of it.
Plan PlanOfMigration(const PlanClient& client, const Migration& migration, const std::optional<TrashSettings>& trash);

// Returns the plan that goes back to the old PVs and the old workloads, from any step.
Plan PlanOfAbort(const PlanClient& client, const Migration& migration, const std::optional<TrashSettings>& trash);

}  // namespace stateguard
