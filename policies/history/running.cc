#include "policies/history/running.h"

#include "policies/storage/owned_objects.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::vector<const Json*> PodsOfWorkload(const Storage& storage, const Json& workload) {
  std::vector<const Json*> pods = DependentsOf(storage, PodType(), NamespaceOf(workload), workload);
  std::erase_if(pods, [](const Json* pod) { return IsTerminating(*pod); });
  return pods;
}

}  // namespace

Running RunningFor(const Storage& storage, const Json& object) {
  Running running;
  if (ClaimType().Describes(object)) return {.claims = {&object}};
  if (StatefulSetType().Describes(object) || DeploymentType().Describes(object)) {
    running = {.workloads = {&object}, .pods = PodsOfWorkload(storage, object)};
  } else if (IsCustomGroup(ApiGroupOf(object)) && !NamespaceOf(object).empty()) {
    const Edit edit = EditBetween(nullptr, object);
    const OwnedObjects own(storage, edit);
    running = {.workloads = own.Workloads(), .pods = own.Pods(), .claims = own.Claims().objects};
    // A scale-down leaves PVCs behind, which no edit is expected to reach.
    std::erase_if(running.claims, [&](const Json* claim) {
      return std::ranges::any_of(running.workloads, [&](const Json* set) {
        const auto replica = ReplicaOfClaim(*set, NameOf(*claim));
        return replica && ReplicasOf(*set) > 0 && !Ordinals::Of(*set).Include(*replica);
      });
    });
  }
  // An evicted pod, or one that has done its job, stays in the list although nothing waits for it.
  std::erase_if(running.pods, [](const Json* pod) {
    return At(*pod, "status", "phase") == "Succeeded" || At(*pod, "status", "reason") == "Evicted";
  });
  for (const Json* workload : running.workloads)
    running.wanted += std::clamp<int64_t>(ReplicasOf(*workload), 0, INT32_MAX);
  for (const Json* pod : running.pods) {
    running.ready += IsReadyPod(*pod) ? 1 : 0;
    if (std::ranges::none_of(running.workloads, [&](const Json* workload) { return Controls(*workload, *pod); }))
      ++running.wanted;
  }
  return running;
}

std::vector<std::string> ServicesSelecting(const Storage& storage, std::string_view ns,
                                           const std::vector<const Json*>& pods) {
  std::vector<std::string> names;
  if (pods.empty()) return names;
  for (const Json* service : storage.List(ServiceType(), ns).objects) {
    const auto& selector = Members(At(*service, "spec", "selector"));
    const auto is_selected = [&](const Json* pod) {
      return std::ranges::all_of(selector,
                                 [&](const auto& label) { return Label(*pod, label.first) == Text(label.second); });
    };
    if (!selector.empty() && std::ranges::any_of(pods, is_selected)) names.emplace_back(NameOf(*service));
  }
  return names;
}

}  // namespace stateguard
