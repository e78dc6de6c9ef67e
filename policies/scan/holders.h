#pragma once

#include <map>

#include "policies/load/settings.h"
#include "policies/storage/disks.h"

namespace stateguard {

// These functions say whom the PVCs of a scanned cluster belong to.

// This maps each PVC to a workload that mounts it. Searching for each PVC in turn would take quadratic time.
using WorkloadsByClaim = std::map<const Json*, const Json*>;
WorkloadsByClaim WorkloadsByClaimIn(const Storage& storage, const std::string& ns);
// Returns the PVC itself if no workload mounts it.
const Json& WorkloadOrClaim(const WorkloadsByClaim& workloads, const Json* claim);

// Returns the kind and name of the object that a person would put the protect label on. Both are empty for a PVC that
// nothing uses.
std::pair<std::string, std::string> HolderOf(const Storage& storage, const Json& user);

// Works like DisksOf, but does not search all workloads of the namespace for each PVC.
Disks DisksByWorkload(const Storage& storage, const WorkloadsByClaim& workloads, std::string_view ns,
                      const std::vector<const Json*>& claims);

// Returns those of the PVCs that are not protected, retained or covered by the trash.
Disks UnsavedDisks(const Storage& storage, const WorkloadsByClaim& workloads, std::string_view ns,
                   std::vector<const Json*> claims);

// Reports whether the namespace is kube-system, is exempt, or has the mode `off`. Neither the protect label nor the
// trash has any effect there.
bool IsLeftAlone(const Settings& settings, const Storage& storage, const std::string& ns);

}  // namespace stateguard
