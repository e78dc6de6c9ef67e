#pragma once

#include "policies/document/json.h"

namespace stateguard {

// Whether losing a PVC could lose anything: it is bound, is no pod's scratch space, and its driver stores what
// is written. `volume` may be null.
bool HoldsData(const Json& claim, const Json& volume);

// Whether a backup tool made the PVC to move data that is somewhere else too.
bool BelongsToMover(const Json& claim);

}  // namespace stateguard
