// Deleting a PVC erases its PV unless the PV is retained. This reads the PVC, its PV, and the StatefulSet that depends
// on it.

#include "policies/rules/rule.h"
#include "policies/storage/disposable.h"
#include "policies/storage/fate.h"
#include "policies/storage/protection.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/trash_rules.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the StatefulSet that runs the PVC's replica and has no other replica ready, or null.
const Json& DependsOnClaimAlone(const Storage& storage, const Edit& edit) {
  for (const Json* set : WorkloadsOf(storage, edit.ns, edit.name)) {
    const auto replica = ReplicaOfClaim(*set, edit.name);
    const Ordinals ordinals = Ordinals::Of(*set);
    if (!replica || !ordinals.Include(*replica)) continue;
    if (ordinals.end - ordinals.begin == 1) return *set;
    // A manifest does not say how many replicas are ready.
    if (At(*set, "status").is_null()) continue;
    const int64_t ready = AsCount(At(*set, "status", "readyReplicas"));
    const std::string pod = Concat(NameOf(*set), "-", std::to_string(*replica));
    if (ready == 0 || (ready == 1 && IsReadyPod(storage.Get(PodType(), edit.ns, pod)))) return *set;
  }
  return Null();
}

std::string NameMounters(const Storage& storage, const Edit& edit) {
  std::vector<std::string> names;
  for (const Json* workload : WorkloadsOf(storage, edit.ns, edit.name)) {
    const auto replica = ReplicaOfClaim(*workload, edit.name);
    if (replica ? Ordinals::Of(*workload).Include(*replica) : At(*workload, "spec", "replicas") != 0)
      names.push_back(KindAndName(*workload));
  }
  return names.empty() ? "" : Concat(" It is still mounted by ", Abridged(names, names.size()), ".");
}

std::string WayOutOfOnlyCopy(const std::string& ns, const Json& set) {
  const Ordinals ordinals = Ordinals::Of(set);
  // A scale-down would delete the other replicas' PVCs too.
  if (ordinals.end - ordinals.begin > 1 &&
      At(set, "spec", "persistentVolumeClaimRetentionPolicy", "whenScaled") == "Delete")
    return "Keep it until another replica is ready.";
  const std::string stop = Kubectl(ns, {"scale", "statefulset", std::string(NameOf(set)), "--replicas=0"});
  return Concat("Keep it. If the data is to go, first stop the database with ", AsCode(stop), ".");
}

Rule LoadClaimDelete(const Config& policy, Binder& binder) {
  binder.ReadsStorage();
  binder.Reads(PodType());
  binder.Reads("spec");
  binder.Reads("status");
  return [only_copy = policy["of"].String() == "the-only-replica"](const Context& context) -> Faults {
    const Edit& edit = *context.edit;
    const Storage storage = context.storage();
    const Disks disks = AtStake(DisksOf(storage, edit.ns, std::array{&edit.old_object}));
    if (disks.empty() || BelongsToMover(edit.old_object) ||
        IsBeingDisplaced(edit.old_object, *disks.front().volume, edit.time))
      return {};
    const Json& set = DependsOnClaimAlone(storage, edit);
    if (set.is_null() == only_copy) return {};
    Fault fault{.change = "deleted",
                .detail = DescribeStake(disks) + NameMounters(storage, edit),
                .remedy = only_copy ? WayOutOfOnlyCopy(edit.ns, set) : "",
                // Once the PV has been read, no failed lookup could have shown that it is retained.
                .self_evident = !disks.front().volume->is_null(),
                .spares_service_accounts = true,
                .denied_since = edit.user.IsServiceAccount() ? "0.3" : "",
                .protected_by = ""};
    if (!only_copy && !ProtectorOf(storage, edit.ns, edit.old_object).is_null())
      fault.remedy = "Make sure of a backup.";
    return {WithFate(std::move(fault), storage, edit.ns, disks)};
  };
}

}  // namespace

RuleKind ClaimDeleteKind() {
  return {"claim-delete",
          "Reports the delete of a PVC whose PV is not retained, and names what mounts it.",
          {{"of",
            "string",
            "Whether its StatefulSet runs that replica with no other one ready. A service account that is no "
            "deployer gets only a warning.",
            true,
            {"the-only-replica", "any-other"}}},
          {Operation::kDelete},
          LoadClaimDelete};
}

}  // namespace stateguard
