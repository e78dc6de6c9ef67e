#pragma once

#include <string>
#include <vector>

#include "cli/migrate/plan/plan_client.h"

namespace stateguard {

// While the StatefulSet is gone, a deployer may create it with fewer replicas. Under `whenScaled: Delete` Kubernetes
// then makes each surplus pod the owner of its PVCs, and deletes it. The garbage collector spares an object that has
// another owner, so a hold adds the one that cannot go before the PVC does: its Namespace.
//
// The annotation that marks a hold also has the seal of the saved copy, out of reach of those who write ConfigMaps.

std::vector<Json> HeldClaims(const PlanClient& client);
// Reports whether a hold has recorded the seal of this copy.
bool IsSealedOnClaims(const PlanClient& client, const Json& copy);

// Holds the PVCs of every template, for the replicas that `copy` runs.
void HoldClaims(const PlanClient& client, const Json& copy);
void DryRunHold(const PlanClient& client, const Json& copy);
// Throws if `live` has no replica for one of the held PVCs.
void CheckNoReplicaIsLost(const PlanClient& client, const Json& live, const std::vector<Json>& held);
// Ends each hold as soon as the garbage collector would leave the PVC alone without it.
void ReleaseClaims(const PlanClient& client);

}  // namespace stateguard
