#include "policies/scan/holders.h"

#include "policies/storage/protection.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Shows the cluster as if `user` were its only workload.
class OnlyWorkload final : public ClusterReader {
 public:
  OnlyWorkload(ClusterReader& cluster, const Json& user) : cluster_(&cluster), user_(&user) {}

  Reading Read(const Query& query) override {
    if (query.name != "*" || (query.type != StatefulSetType() && query.type != DeploymentType()))
      return cluster_->Read(query);
    return query.type.Describes(*user_) ? Reading::Of({user_}) : Reading();
  }

 private:
  ClusterReader* cluster_;
  const Json* user_;
};

}  // namespace

WorkloadsByClaim WorkloadsByClaimIn(const Storage& storage, const std::string& ns) {
  WorkloadsByClaim workloads;
  for (const ResourceType* type : {&StatefulSetType(), &DeploymentType()}) {
    for (const Json* workload : storage.List(*type, ns).objects) {
      std::vector<std::string> names;
      for (const std::string_view name : ClaimsNamedBy(*workload)) {
        if (!IsGlob(name)) names.emplace_back(name);
      }
      for (const Json& one : TemplatesOf(*workload)) names.push_back(Concat(NameOf(one), "-", NameOf(*workload), "-#"));
      for (const std::string& name : names) {
        const Query query{.type = ClaimType(), .ns = std::string(NamespaceOf(*workload)), .name = name};
        for (const Json* claim : storage.cluster->Read(query).objects) workloads[claim] = workload;
      }
    }
  }
  return workloads;
}

const Json& WorkloadOrClaim(const WorkloadsByClaim& workloads, const Json* claim) {
  return workloads.contains(claim) ? *workloads.at(claim) : *claim;
}

Disks DisksByWorkload(const Storage& storage, const WorkloadsByClaim& workloads, std::string_view ns,
                      const std::vector<const Json*>& claims) {
  Disks disks;
  for (const Json* claim : claims) {
    OnlyWorkload cluster(*storage.cluster, WorkloadOrClaim(workloads, claim));
    std::ranges::copy(DisksOf({&cluster, storage.facts, storage.now}, ns, std::array{claim}),
                      std::back_inserter(disks));
  }
  return disks;
}

Disks UnsavedDisks(const Storage& storage, const WorkloadsByClaim& workloads, std::string_view ns,
                   std::vector<const Json*> claims) {
  std::erase_if(claims, [&](const Json* claim) {
    return IsTerminating(*claim) || IsSwitchedOn(*claim, kProtectSwitch) ||
           !ProtectorOf(storage, ns, WorkloadOrClaim(workloads, claim)).is_null();
  });
  Disks disks = DisksByWorkload(storage, workloads, ns, claims);
  std::erase_if(
      disks, [](const Disk& disk) { return disk.fate != Fate::kErased || IsSwitchedOn(*disk.volume, kProtectSwitch); });
  return disks;
}

bool IsLeftAlone(const Settings& settings, const Storage& storage, const std::string& ns) {
  const auto mode = ParseMode(Label(storage.Get(NamespaceType(), "", ns), kModeLabel));
  return ns == "kube-system" || Contains(settings.exempt_namespaces, ns) ||
         mode.value_or(settings.default_mode) == Mode::kOff;
}

std::pair<std::string, std::string> HolderOf(const Storage& storage, const Json& user) {
  if (const Json& owner = ControllerOf(user); IsCustomGroup(ApiGroupOf(owner)))
    return {ScalarText(At(owner, "kind")), ScalarText(At(owner, "name"))};
  const Json& labelled = storage.LabelledOwner(user, NamespaceOf(user));
  const Json& holder = labelled.is_null() && !ClaimType().Describes(user) ? user : labelled;
  return {ScalarText(At(holder, "kind")), std::string(NameOf(holder))};
}

}  // namespace stateguard
