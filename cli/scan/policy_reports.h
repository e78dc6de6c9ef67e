#pragma once

#include <map>
#include <string>

#include "policies/model/ruling.h"
#include "server/kube/cluster.h"

namespace stateguard {

// Returns one entry of a report's `results`. `object` is an ObjectReference.
Json PolicyResultOf(const Ruling& ruling, const Json& object, Time now);

struct Publication {
  std::map<std::string, Json::array_t> results{};  // The key is the namespace, or "" for the cluster.
  std::string only_namespace{};
  // If this is false, earlier results are kept, because they may be missing only for lack of a read.
  bool is_complete = true;
};

// Writes the results as whichever kind of policy report the cluster has, and removes our own reports whose findings are
// fixed. Returns a sentence on what it did. Throws std::runtime_error.
std::string Publish(Cluster& cluster, Publication publication);

}  // namespace stateguard
