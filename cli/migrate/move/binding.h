#pragma once

#include "cli/migrate/move/migration.h"

namespace stateguard {

// Returns the pods that mount one of the PVCs and have not ended.
std::vector<Json> PodsMounting(const PlanClient& client, const std::vector<std::string>& claims);

// Reports whether the PVC is still the one that the migration found.
bool IsUntouched(const PlanClient& client, const Move& move);
// Reports whether the PVC of that name is on that PV.
bool IsOnVolume(const PlanClient& client, std::string_view name, std::string_view volume);

// Returns the PVC that takes the place of the old one, on that PV.
Json NewClaimOf(const Migration& migration, const Move& move, std::string_view volume);
// Returns the old PVC, to be created again.
Json OldClaimOf(const Move& move);

enum class Intruders : uint8_t { kRefuse, kSetAside };

// Creates the PVC `wanted` on the PV that it names, and waits until it is bound. It first deletes the PVC that has its
// name, and then the one that has its PV. Only a PVC whose PV is marked, and so retained, is ever deleted.
void BindClaim(const PlanClient& client, const Migration& migration, const Move& move, const Json& wanted,
               Intruders intruders);

}  // namespace stateguard
