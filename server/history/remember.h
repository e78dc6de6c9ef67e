#pragma once

#include "policies/load/catalog.h"
#include "server/kube/cluster.h"

namespace stateguard {

// Notes on the PVs of these PVCs what the workload runs on them. Returns the number of writes.
size_t RememberLastRun(Cluster& cluster, const Catalog& catalog, const Storage& storage, const Json& workload,
                       const std::vector<const Json*>& claims);

}  // namespace stateguard
