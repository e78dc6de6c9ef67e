#pragma once

#include <string>
#include <vector>

#include "cli/grow/grow.h"

namespace stateguard {

// These checks must pass before anything is written. Each throws InputError with the reason.

// Returns the position of the volumeClaimTemplate that the request means.
size_t ChooseTemplate(const Json& statefulset, const GrowRequest& request);
void CheckStatefulSet(const Json& statefulset, const StorageFacts& facts);
// A finalizer would keep the StatefulSet terminating, or make its controller clean up as if the delete were final.
void CheckFinalizers(const Json& statefulset);
// `claims` are the PVCs that have to grow.
void CheckClassesAndQuota(ClusterReader& cluster, const GrowRequest& request, const std::vector<const Json*>& claims);

}  // namespace stateguard
