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
  std::string claim_template;  // This may be empty if there is only one template.
  std::chrono::seconds timeout = std::chrono::minutes(10);
};

// Grows a StatefulSet's PVCs, and recreates it around its running pods with the new size in its template. Each step
// starts from what the cluster shows, so an interrupted run can be repeated. `agrees` is asked once the plan is
// printed. Returns whether the plan was carried out. Throws std::runtime_error.
bool Grow(Cluster& cluster, const GrowRequest& request, const StorageFacts& facts, const std::function<bool()>& agrees,
          std::ostream& out);

}  // namespace stateguard
