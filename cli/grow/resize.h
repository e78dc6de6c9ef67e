#pragma once

#include <vector>

#include "cli/grow/grow_client.h"

namespace stateguard {

// Returns the PVCs of the template that is to grow. PVCs of replicas that do not run are included, because a later
// scale-up would otherwise find them too small.
std::vector<Json> ClaimsToGrow(const GrowClient& client, const Json& statefulset);
// Reports whether a PVC, or a template, requests less than the new size.
bool IsSmall(const Json& claim, const GrowRequest& request);
// Reports whether the storage has delivered the new size. Throws if the PVC says that its resize has failed.
bool HasGrown(const Json& claim, const GrowRequest& request);

void DryRunResize(const GrowClient& client, const Json& claim);
// Returns once one list shows that every PVC has grown, including any that a scale-up has made meanwhile.
void ResizeClaims(const GrowClient& client, const Json& statefulset);

}  // namespace stateguard
