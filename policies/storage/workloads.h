#pragma once

#include <string_view>
#include <vector>

#include "policies/storage/storage.h"

namespace stateguard {

// The spec of the pods that a Pod, a CronJob or any other workload runs.
const Json& PodSpecOf(const Json& workload);

inline int64_t ReplicasOf(const Json& workload) {
  return workload.is_null() ? 0 : Integer(At(workload, "spec", "replicas")).value_or(1);
}
// The key under which an affinity has its hard terms.
inline constexpr std::string_view kRequiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";
// Whether it names a PVC or has a template of one.
bool HasClaims(const Json& workload);
// The PVCs that its pods name, beside those from templates.
std::vector<std::string_view> ClaimsNamedBy(const Json& workload);

// Whether its pods mount that PVC, or would if there were enough of them.
bool Mounts(const Json& workload, std::string_view claim_name);

// Whether a pod or a revision is that workload's, by its owner's name.
bool Controls(const Json& workload, const Json& dependent);

// The StatefulSets and Deployments that mount it and are not being deleted.
std::vector<const Json*> WorkloadsOf(const Storage& storage, std::string_view ns, std::string_view claim_name);

// Whether anything has a use for the claim: a workload, a pod, an owner, or a resource whose labels it has. A
// replica that a scale-down has removed has none. True as well where the cluster does not say.
bool IsInUse(const Storage& storage, std::string_view ns, const Json& claim);

// Whether an operator looks after the PVC, or after its StatefulSet. True as well where that cannot be read.
bool IsOperatorsClaim(const Storage& storage, std::string_view ns, const Json& claim);

bool IsReadyPod(const Json& pod);

// Whether the labels say that the PVC `old` served the application that `fresh` is for. `statefulset` may be null.
bool IsOfSameApplication(const Json& old, const Json& fresh, const Json& statefulset);

}  // namespace stateguard
