#pragma once

#include "cli/migrate/move/migration.h"
#include "policies/storage/storage.h"

namespace stateguard {

// While a migration is under way, each of its PVs is at Retain and is marked. A label holds the migration's seal. An
// annotation holds the PV's own reclaim policy, and on an old PV the name of its verified copy. That of the first old
// PV also holds the migration's phase.

enum class MigrationPhase : uint8_t { kMoving, kFinishing, kAborting };

bool IsMarked(const Json& volume, const Migration& migration);
// Returns the ConfigMap of the migration that has marked the PV, or "".
std::string MigrationOn(const Json& volume);
// Marks the PV, and merges `notes` into its annotation.
void MarkVolume(const PlanClient& client, const Migration& migration, std::string_view name,
                const Json& notes = Json::object());

// Returns "" unless a copy of that PV has been verified.
std::string VerifiedCopyOf(const PlanClient& client, const Move& move);
MigrationPhase PhaseOfMigration(const PlanClient& client, const Migration& migration);
void SetPhase(const PlanClient& client, const Migration& migration, MigrationPhase phase);

// Takes all marks off, and deletes the ConfigMap. A PV that is in use gets its reclaim policy back. Any other goes into
// the trash, or stays retained if `trash` is empty.
void ReleaseVolumes(const PlanClient& client, const Migration& migration, const std::optional<TrashSettings>& trash);

}  // namespace stateguard
