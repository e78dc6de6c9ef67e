#pragma once

#include "policies/document/json.h"

namespace stateguard {

// Reports whether losing a PVC could lose anything: it is bound, it is not a pod's ephemeral volume, and its driver
// stores what is written. `volume` may be null.
bool HoldsData(const Json& claim, const Json& volume);

// Reports whether a backup or import tool made the PVC to move data that also exists somewhere else.
bool BelongsToMover(const Json& claim);

}  // namespace stateguard
