#pragma once

#include <map>
#include <string>

#include "policies/model/ruling.h"
#include "server/kube/cluster.h"

namespace stateguard {

// One entry of a report's `results`. `object` is an ObjectReference.
Json PolicyResultOf(const Ruling& ruling, const Json& object, Time now);

struct Publication {
  std::map<std::string, Json::array_t> results{};  // By namespace, and under "" for the cluster.
  std::string only_namespace{};
  // If not, an earlier result may be missing only because something could not be read, and so it stays.
  bool is_complete = true;
};

// Writes them as the policy reports that the cluster has, and removes our own that are fixed. Returns a sentence on
// what it did. Throws std::runtime_error.
std::string Publish(Cluster& cluster, Publication publication);

}  // namespace stateguard
