#pragma once

#include <string>

#include "server/kube/cluster.h"

namespace stateguard {

// Returns the JSON of `stateguard status`, which says whether a cluster is guarded. `problems` lists what is broken.
// The dry run goes to `ns` if that is guarded, and `answers` is null if the caller may not send it. Throws InputError
// if the cluster does not answer.
Json SurveyCluster(Cluster& cluster, const std::string& ns);

}  // namespace stateguard
