#pragma once

#include <vector>

#include "cli/grow/grow_client.h"

namespace stateguard {

// The PVCs of the template that is to grow. Those of replicas that do not run count too, or a later scale-up would
// find them small.
std::vector<Json> ClaimsToGrow(const GrowClient& client, const Json& statefulset);
// Whether a PVC, or a template, requests less than the new size.
bool IsSmall(const Json& claim, const GrowRequest& request);
// Whether the storage has delivered the new size. Throws if the PVC says that its resize has failed.
bool HasGrown(const Json& claim, const GrowRequest& request);

void DryRunResize(const GrowClient& client, const Json& claim);
// Returns once one list shows that every PVC has grown, including any that a scale-up has made meanwhile.
void ResizeClaims(const GrowClient& client, const Json& statefulset);

}  // namespace stateguard
