#pragma once

#include <string>
#include <vector>

#include "cli/grow/grow.h"

namespace stateguard {

// What must hold before anything is written. Each throws InputError with the reason.

// The position of the template that is meant.
size_t ChooseTemplate(const Json& statefulset, const GrowRequest& request);
void CheckStatefulSet(const Json& statefulset, const StorageFacts& facts);
// A finalizer would keep the StatefulSet terminating, or have its controller clean up as if it went for good.
void CheckFinalizers(const Json& statefulset);
// `claims` are those that have to grow.
void CheckClassesAndQuota(ClusterReader& cluster, const GrowRequest& request, const std::vector<const Json*>& claims);

}  // namespace stateguard
