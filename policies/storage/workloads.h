#pragma once

#include <string_view>
#include <vector>

#include "policies/storage/storage.h"

namespace stateguard {

// Returns the pod spec of a Pod, a CronJob or any other workload.
const Json& PodSpecOf(const Json& workload);

inline int64_t ReplicasOf(const Json& workload) {
  return workload.is_null() ? 0 : AsCount(At(workload, "spec", "replicas"), 1);
}
// An affinity keeps its hard terms under this key.
inline constexpr std::string_view kRequiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";
// Reports whether the workload names a PVC or has a volumeClaimTemplate.
bool HasClaims(const Json& workload);
// Returns the PVCs that the pod spec names. PVCs from volumeClaimTemplates are not included.
std::vector<std::string_view> ClaimsNamedBy(const Json& workload);

// Reports whether the workload's pods mount that PVC, or would with enough replicas.
bool Mounts(const Json& workload, std::string_view claim_name);

// Returns the PVCs that the workload mounts, or would with enough replicas, and that hold data. The result is absent if
// there are none.
Reading DataClaimsOf(const Storage& storage, std::string_view ns, const Json& workload);

// Returns the StatefulSets and Deployments of a namespace that are not being deleted.
std::vector<const Json*> WorkloadsIn(const Storage& storage, std::string_view ns);

// Reports whether a pod or a revision belongs to the workload, going by the name of its owner.
bool Controls(const Json& workload, const Json& dependent);
// Returns the workload's own pods or revisions.
std::vector<const Json*> DependentsOf(const Storage& storage, const ResourceType& type, std::string_view ns,
                                      const Json& workload);

// Returns the StatefulSets and Deployments that mount the PVC and are not being deleted.
std::vector<const Json*> WorkloadsOf(const Storage& storage, std::string_view ns, std::string_view claim_name);

// Reports whether anything uses the PVC: a workload, a pod, an owner, or a resource whose labels it has. A replica that
// a scale-down has removed does not count. If a lookup fails, the answer is true.
bool IsInUse(const Storage& storage, std::string_view ns, const Json& claim);

// Reports whether an operator manages the PVC or its StatefulSet. If a lookup fails, the answer is true.
bool IsOperatorsClaim(const Storage& storage, std::string_view ns, const Json& claim);

bool IsReadyPod(const Json& pod);

// The objects of one install are created within this time of each other.
inline constexpr std::chrono::minutes kInstallTakes(10);
// Reports whether the object is known to have been created more than `age` ago.
bool IsOlderThan(const Json& object, std::chrono::seconds age, Time now);

// Reports whether the labels say that the PVC `old` served the application that `fresh` is for. `statefulset` may be
// null.
bool IsOfSameApplication(const Json& old, const Json& fresh, const Json& statefulset);

}  // namespace stateguard
