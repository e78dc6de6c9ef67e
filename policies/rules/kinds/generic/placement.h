#pragma once

#include <string>
#include <vector>

#include "policies/storage/storage.h"

namespace stateguard {

// This is just enough of the scheduler to tell whether pods can run at all. It ignores what other pods use of a node.

inline constexpr std::array kComputeResources = {"cpu", "memory"};
// Returns the request for a resource. As in Kubernetes, a missing request defaults to the limit.
const Json& ComputeRequest(const Json& resources, const char* name);

// A pod to be placed.
struct PodToPlace {
  Json spec;
  std::vector<const Json*> volumes{};  // The pod has to reach these PVs.
  // At most one of these pods may run for each value of this node label. If it is empty, there is no such limit.
  std::string apart_by{};
  bool is_template = false;  // A nodeName in its spec is then a demand, and not where the scheduler has put it.
};

// Returns the topology key by which the anti-affinity in `spec` keeps a pod away from others with the labels of `pod`.
std::string ApartBy(const Json& spec, const Json& pod);

// Returns those PVs of these PVCs that only some nodes can reach.
std::vector<const Json*> TiedVolumesOf(const Storage& storage, std::string_view ns,
                                       const std::vector<std::string_view>& claims);

// Reports whether a pod spec asks for so much that the list of all nodes is worth its cost.
bool IsHardToPlace(const Json& pod);

// Reports whether Karpenter or GKE Autopilot runs the cluster, where today's nodes say little about a new pod.
bool MakesNodesToOrder(const std::vector<const Json*>& nodes);

// Returns the largest number of these pods that the nodes can hold at the same time.
size_t CountPlaceable(const std::vector<PodToPlace>& candidates, const std::vector<const Json*>& nodes);

}  // namespace stateguard
