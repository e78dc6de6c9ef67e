#pragma once

#include "cli/migrate/move/migrate.h"
#include "cli/migrate/move/migration.h"
#include "policies/load/catalog.h"

namespace stateguard {

// Returns the migration that the command asks for: the PVCs that have to move, and the workloads that mount them. It
// has no moves if the PVCs are as they should be. Throws InputError for what cannot be migrated.
Migration ChooseMigration(const PlanClient& client, const Catalog& catalog, const ResourceType& type,
                          const MigrateCommand& command);

}  // namespace stateguard
