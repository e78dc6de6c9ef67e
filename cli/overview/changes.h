#pragma once

#include "server/kube/cluster.h"

namespace stateguard {

// Returns the Changes of a namespace, or of all if `ns` is empty, that are not older than `since`. The newest comes
// first. Returns nothing if the CRD is not installed. Throws std::runtime_error if they cannot be read.
std::optional<std::vector<Json>> ReadChanges(Cluster& cluster, const std::string& ns, Time since);

// Returns a Change as both commands print it in JSON.
Json SummaryOfChange(const Json& change);

}  // namespace stateguard
