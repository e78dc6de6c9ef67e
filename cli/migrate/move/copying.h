#pragma once

#include "cli/migrate/move/migration.h"

namespace stateguard {

// Each of these throws RollbackNeeded if the cluster or the data does not allow it.

// Creates the temporary PVCs, and waits for those that are provisioned without a pod.
void ProvisionCopies(const PlanClient& client, const Migration& migration);

// Copies and verifies each PVC that has not been swapped yet, and notes the new PV on the old one. After an
// interruption it does so again, since the workload may have run meanwhile. rsync then copies only what differs.
void CopyAndVerify(const PlanClient& client, const Migration& migration);

// Deletes the Jobs and the temporary PVCs.
void DiscardCopies(const PlanClient& client, const Migration& migration);

}  // namespace stateguard
