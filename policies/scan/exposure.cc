#include "policies/scan/exposure.h"

#include "policies/model/helm_release.h"
#include "policies/scan/holders.h"
#include "policies/storage/disks.h"
#include "policies/storage/protection.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the field that makes a failed upgrade uninstall the release, and the safe value for it.
std::optional<std::pair<FieldPath, const char*>> ReinstallSetting(const Json& release) {
  const Json& spec = At(release, "spec");
  if (At(release, "kind") == "HelmChart") {
    if (!Contains(std::array{"", "reinstall"}, Text(At(spec, "failurePolicy")))) return std::nullopt;
    return std::pair(FieldPath::Parse("spec.failurePolicy"), "abort");
  }
  const Json& remediation = At(spec, "upgrade", "remediation");
  const bool remediates =
      Integer(At(remediation, "retries")).value_or(0) != 0 || At(remediation, "remediateLastFailure") == true;
  if (!remediates || At(remediation, "strategy") != "uninstall") return std::nullopt;
  return std::pair(FieldPath::Parse("spec.upgrade.remediation.strategy"), "rollback");
}

// Returns the PVCs that Helm made, and those that are deleted with one of the release's StatefulSets.
std::vector<const Json*> ClaimsOfRelease(const Storage& storage, const WorkloadsByClaim& workloads,
                                         const HelmRelease& release) {
  const auto is_uninstalled = [&](const Json& object) {
    return Annotation(object, "meta.helm.sh/release-name") == release.name && !IsKeptByHelm(object);
  };
  std::vector<const Json*> claims = storage.List(ClaimType(), release.ns).objects;
  std::erase_if(claims, [&](const Json* claim) {
    const Json& user = WorkloadOrClaim(workloads, claim);
    const bool goes_with_user = is_uninstalled(user) && ReplicaOfClaim(user, NameOf(*claim)) &&
                                At(user, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted") == "Delete";
    return !is_uninstalled(*claim) && !goes_with_user;
  });
  return claims;
}

}  // namespace

std::vector<Exposed> FindExposed(const Catalog& catalog, const Storage& storage, const std::string& ns) {
  std::map<std::array<std::string, 3>, Exposed> by_holder;
  const WorkloadsByClaim workloads = WorkloadsByClaimIn(storage, ns);
  for (const Json* claim : storage.List(ClaimType(), ns).objects) {
    const std::string own_ns(NamespaceOf(*claim));
    const auto [kind, name] = HolderOf(storage, WorkloadOrClaim(workloads, claim));
    if (kind.empty()) continue;
    const bool is_left_alone = IsLeftAlone(catalog.settings(), storage, own_ns);
    const Disks disks = is_left_alone ? AtStake(DisksByWorkload(storage, workloads, own_ns, {claim}))
                                      : UnsavedDisks(storage, workloads, own_ns, {claim});
    if (disks.empty()) continue;
    Exposed& exposed = by_holder.try_emplace({own_ns, kind, name}, Exposed{kind, own_ns, name}).first->second;
    // The webhook may not read an owner of an unlisted kind, so its label would not stop the delete of a PVC.
    const ResourceType owner = ResourceType::Of(ControllerOf(WorkloadOrClaim(workloads, claim)));
    if (IsCustomGroup(owner.group) && catalog.Listed(owner.group, owner.kind) == nullptr)
      exposed.label = Exposed::Label::kItsClaims;
    if (is_left_alone) exposed.label = Exposed::Label::kNothing;
    ++exposed.claims;
    exposed.bytes += BytesOf(*claim);
  }
  std::vector<Exposed> all;
  all.reserve(by_holder.size());
  for (auto& [key, exposed] : by_holder) all.push_back(std::move(exposed));
  return all;
}

std::span<const ResourceType> ReleaseTypes() {
  static const std::array<ResourceType, 2> kTypes = {{{"helm.toolkit.fluxcd.io", "", "HelmRelease", "helmreleases"},
                                                      {"helm.cattle.io", "", "HelmChart", "helmcharts"}}};
  return kTypes;
}

void FindReinstallingReleases(const Storage& storage, const std::string& ns,
                              const std::function<void(const Decision&)>& sink) {
  for (const ResourceType& type : ReleaseTypes()) {
    for (const Json* object : storage.List(type, ns).objects) {
      const auto setting = ReinstallSetting(*object);
      auto release = HelmReleaseOf(*object);
      if (!setting || !release) continue;
      if (release->ns.empty()) release->ns = NamespaceOf(*object);
      const WorkloadsByClaim workloads = WorkloadsByClaimIn(storage, release->ns);
      const Disks disks = UnsavedDisks(storage, workloads, release->ns, ClaimsOfRelease(storage, workloads, *release));
      if (disks.empty()) continue;
      const Edit edit = EditBetween(nullptr, *object);
      const FindingPtr finding = Share({.policy = "stateguard/reinstall",
                                        .category = kDataLoss,
                                        .path = setting->first,
                                        .change = "a failed upgrade uninstalls the release",
                                        .harm = "That deletes its PVCs, and a denial counts as a failure too.",
                                        .detail = DescribeStake(disks),
                                        .remedy = Concat("Set it to ", setting->second, ". Or label the PVCs with ",
                                                         kProtectSwitch, "=true, or switch the trash on."),
                                        .action = Verdict::kWarn,
                                        .data_loss = true});
      sink({.verdict = Verdict::kWarn,
            .rulings = {{.finding = finding, .verdict = Verdict::kWarn, .enforced = Verdict::kWarn}},
            .subject = SubjectOf(edit.kind, edit),
            .involved = ReferenceTo(*object)});
    }
  }
}

}  // namespace stateguard
