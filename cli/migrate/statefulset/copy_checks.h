#pragma once

#include "cli/migrate/plan/plan_client.h"

namespace stateguard {

struct CheckedCopy {
  Json statefulset;
  // If true, the seal on the PVCs proves every field. Otherwise only the fields that the orphaned objects show are
  // proven.
  bool is_sealed = false;
};

// A saved copy may be stale or forged, so it is compared with what the orphaning delete has left: the
// ControllerRevisions, the pods and the PVCs. Throws InputError with the first difference.
CheckedCopy CheckCopy(const PlanClient& client, Json copy);

}  // namespace stateguard
