#pragma once

#include <chrono>
#include <functional>
#include <ostream>
#include <string>

#include "policies/storage/storage.h"
#include "server/kube/cluster.h"

namespace stateguard {

struct GrowRequest {
  std::string ns;
  std::string name;
  std::string size;
  std::string claim_template;  // May be empty if there is only one.
  std::chrono::seconds timeout = std::chrono::minutes(10);
};

// Raises a StatefulSet's PVCs, and makes it again around its running pods with the new size in its template. Each
// step starts from what the cluster shows, so a run that was cut off can be repeated. `agrees` is asked once the plan
// is printed. Returns whether it was carried out. Throws std::runtime_error.
bool Grow(Cluster& cluster, const GrowRequest& request, const StorageFacts& facts, const std::function<bool()>& agrees,
          std::ostream& out);

}  // namespace stateguard
