#pragma once

#include <string>
#include <vector>

#include "policies/document/json.h"

namespace stateguard {

// As much of the scheduler as tells whether pods can run at all. What others have taken of a node is not counted.

inline constexpr std::array kComputeResources = {"cpu", "memory"};
// A request that is left out is the limit.
const Json& ComputeRequest(const Json& resources, const char* name);

// A pod to be placed.
struct Tenant {
  Json spec;
  std::vector<const Json*> volumes{};  // The PersistentVolumes that it has to reach.
  // A node label, of which each value can have only one of these pods. Empty for none.
  std::string apart_by{};
};

// The most of them that the nodes can hold at one time.
size_t CountPlaceable(const std::vector<Tenant>& tenants, const std::vector<const Json*>& nodes);

}  // namespace stateguard
