#include "policies/storage/owned_objects.h"

#include "policies/storage/disposable.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {

bool OwnedObjects::Owns(const Json& object, int depth) const {
  const auto names_it = [&](const OwnerLabels& labels) {
    return edit_->IsOf(labels.type) && labels.OwnerOf(object) == edit_->name;
  };
  // Another custom resource, such as a pool or a data center, may stand between a resource and its pods.
  const auto leads_to_it = [&](const Json& owner) {
    const bool may_be_between = IsCustomGroup(ApiGroupOf(owner)) && At(owner, "kind") != edit_->kind;
    return RefersTo(owner, edit_->stored()) ||
           (may_be_between && depth < kMaxDepthOfOwners && Owns(storage_.Owner(owner, edit_->ns), depth + 1));
  };
  return std::ranges::any_of(storage_.facts->owners, names_it) || std::ranges::any_of(OwnersOf(object), leads_to_it);
}

Reading OwnedObjects::Own(const ResourceType& type) const {
  Reading all = storage_.List(type, edit_->ns);
  if (!all.found()) return all;
  std::erase_if(all.objects, [&](const Json* object) { return IsTerminating(*object) || !Owns(*object); });
  return Reading::Of(std::move(all.objects));
}

std::vector<const Json*> OwnedObjects::Workloads() const {
  std::vector<const Json*> workloads = StatefulSets().objects;
  std::ranges::copy(Own(DeploymentType()).objects, std::back_inserter(workloads));
  return workloads;
}

std::vector<const Json*> OwnedObjects::Pods() const {
  const std::vector<const Json*> workloads = Workloads();
  std::vector<const Json*> pods = storage_.List(PodType(), edit_->ns).objects;
  std::erase_if(pods, [&](const Json* pod) {
    const auto runs_it = [&](const Json* workload) { return Controls(*workload, *pod); };
    const bool is_of_job = At(ControllerOf(*pod), "kind") == "Job";
    return is_of_job || IsTerminating(*pod) || (std::ranges::none_of(workloads, runs_it) && !Owns(*pod));
  });
  return pods;
}

Reading OwnedObjects::Claims() const {
  Reading all = storage_.List(ClaimType(), edit_->ns);
  if (!all.found()) return all;
  const std::vector<const Json*> workloads = Workloads();
  std::erase_if(all.objects, [&](const Json* claim) {
    const auto mounts_it = [&](const Json* workload) { return Mounts(*workload, NameOf(*claim)); };
    return IsTerminating(*claim) || !HoldsData(*claim, Null()) ||
           (std::ranges::none_of(workloads, mounts_it) && !Owns(*claim));
  });
  return Reading::Of(std::move(all.objects));
}

}  // namespace stateguard
