#pragma once

#include <string>
#include <vector>

#include "policies/document/json.h"

namespace stateguard {

// This is just enough of the scheduler to tell whether pods can run at all. It ignores what other pods use of a node.

inline constexpr std::array kComputeResources = {"cpu", "memory"};
// Returns the request for a resource. As in Kubernetes, a missing request defaults to the limit.
const Json& ComputeRequest(const Json& resources, const char* name);

// A pod to be placed.
struct Tenant {
  Json spec;
  std::vector<const Json*> volumes{};  // The pod has to reach these PVs.
  // At most one of these pods may run for each value of this node label. If it is empty, there is no such limit.
  std::string apart_by{};
};

// Returns the largest number of these pods that the nodes can hold at the same time.
size_t CountPlaceable(const std::vector<Tenant>& tenants, const std::vector<const Json*>& nodes);

}  // namespace stateguard
