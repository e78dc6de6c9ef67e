#pragma once

#include "cli/migrate/move/migrate.h"
#include "cli/migrate/move/migration.h"

namespace stateguard {

// Checks, before anything is changed, the StorageClass, the quota, the nodes, admission, and that the data fits. It
// fills in the Jobs' pod and the size of the data. Throws InputError.
void Preflight(const PlanClient& client, const MigrateCommand& command, Migration& migration);

// Throws RollbackNeeded if no node reaches both an old PV and its new one, as when that was provisioned in another
// zone.
void CheckCopiesAreReachable(const PlanClient& client, const Migration& migration);

}  // namespace stateguard
