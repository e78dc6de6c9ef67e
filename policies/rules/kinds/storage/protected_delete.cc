// No delete may take protected data along, or silently remove its protection. This reads the labels of the object, of
// its PVCs and their PVs, and of whatever holds them.

#include "policies/model/marks.h"
#include "policies/rules/rule.h"
#include "policies/storage/cascade.h"
#include "policies/storage/disposable.h"
#include "policies/storage/fate.h"
#include "policies/storage/owned_objects.h"
#include "policies/storage/protection.h"
#include "policies/storage/trash_rules.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// The cluster as it will be once the object is gone.
class ClusterWithout final : public ClusterReader {
 public:
  ClusterWithout(ClusterReader& cluster, const Json& gone) : cluster_(&cluster), gone_(&gone) {}

  Reading Read(const Query& query) override {
    Reading reading = cluster_->Read(query);
    if (!reading.found() || !query.type.Describes(*gone_)) return reading;
    std::erase_if(reading.objects, [&](const Json* object) { return NameOf(*object) == NameOf(*gone_); });
    return Reading::Of(std::move(reading.objects));
  }

 private:
  ClusterReader* cluster_;
  const Json* gone_;
};

bool IsWorkload(const Edit& edit) { return edit.IsOf(StatefulSetType()) || edit.IsOf(DeploymentType()); }

// For any other kind the label protects the object itself, so --cascade=orphan saves nothing.
bool LeavesItsDataBehind(const Edit& edit) { return edit.Orphans() && (IsWorkload(edit) || IsCustomGroup(edit.group)); }

Fault OfProtector(const Context& context, const Json& protector, const Disks& covered, const Disks& all) {
  const Edit& edit = *context.edit;
  const std::string& ns = edit.own_namespace();
  const bool names_claims = !covered.empty() && !edit.IsOf(ClaimType());
  return WithFate(
      {.change = names_claims ? "deleted with " + NameDisks(covered) : "deleted",
       .detail = Concat(KindAndName(protector), " has the label ", kProtectSwitch, "."),
       .remedy =
           Concat("If the data is to go, first take the label off with ", AsCode(UnprotectCommand(ns, protector)), "."),
       .self_evident = true,
       .protection = &protector == &edit.old_object ? Fault::Protection::kOwnLabel : Fault::Protection::kInherited,
       .protected_by = ""},
      context.storage(), ns, AtStake(all));
}

// The object's own label decides the verdict. The lookups here only add detail to the message.
Fault OfOwnLabel(const Context& context) {
  const Edit& edit = *context.edit;
  const Storage storage = context.storage();
  const std::string& ns = edit.own_namespace();
  const std::vector<const Json*> claims = ns.empty() ? std::vector<const Json*>() : ClaimsGoingWith(storage, edit);
  const Disks disks = DisksOf(storage, ns, claims);
  Fault fault = OfProtector(context, edit.old_object, disks, disks);
  if (edit.IsOf(VolumeType())) {
    fault.ns = Text(At(edit.old_object, "spec", "claimRef", "namespace"));
    // That namespace's mode applies, so it is read now, before a later policy's lookups can use up the time.
    std::ignore = storage.Get(NamespaceType(), "", fault.ns);
  }
  const bool is_known_empty =
      disks.empty() &&
      (edit.IsOf(ClaimType()) || (edit.IsOf(NamespaceType()) && !storage.List(ClaimType(), ns).unavailable()));
  if (is_known_empty) fault.since = "0.3";
  return fault;
}

// `stateguard migrate` creates the PVC again at once, and has retained its PV.
bool IsBeingMigrated(const Storage& storage, const Json& claim) {
  const Json& volume = storage.Get(VolumeType(), "", Text(At(claim, "spec", "volumeName")));
  return !Label(volume, kMigrationMark).empty() && ReclaimPolicyOf(volume) == "Retain" && IsVolumeOf(volume, claim);
}

Faults FindProtected(const Context& context) {
  const Edit& edit = *context.edit;
  const Storage storage = context.storage();
  const std::string& ns = edit.own_namespace();
  if (!CanBeProtected(edit.group, edit.kind) || LeavesItsDataBehind(edit)) return {};
  if (edit.IsOf(ClaimType()) && (BelongsToMover(edit.old_object) || IsBeingMigrated(storage, edit.old_object)))
    return {};
  if (IsSwitchedOn(edit.old_object, kProtectSwitch)) return {OfOwnLabel(context)};
  if (ns.empty()) return {};

  std::vector<const Json*> claims = ClaimsGoingWith(storage, edit);
  // PVCs that have the label themselves go first, because they need no lookup.
  std::ranges::stable_partition(claims, [](const Json* claim) { return IsSwitchedOn(*claim, kProtectSwitch); });
  std::erase_if(claims, [](const Json* claim) { return BelongsToMover(*claim); });
  const Disks disks = DisksOf(storage, ns, claims);
  const Json* protector = &Null();
  Disks covered;
  for (const Disk& disk : disks) {
    const Json& own = ProtectorOf(storage, ns, *disk.claim, *disk.volume);
    if (own.is_null()) continue;
    // A PV is the last choice, because its label denies only since 0.3, and policiesAsOf may hold that back.
    if (protector->is_null() || (VolumeType().Describes(*protector) && !VolumeType().Describes(own))) {
      protector = &own;
      covered.clear();
    }
    if (&own == protector) covered.push_back(disk);
  }
  if (covered.empty()) return {};
  Fault fault = OfProtector(context, *protector, covered, disks);
  if (VolumeType().Describes(*protector)) fault.since = "0.3";
  return {fault};
}

Faults FindLapsingProtection(const Context& context) {
  const Edit& edit = *context.edit;
  const Storage storage = context.storage();
  if (edit.ns.empty() || !LeavesItsDataBehind(edit) || !IsSwitchedOn(edit.old_object, kProtectSwitch)) return {};
  std::vector<const Json*> claims =
      (IsWorkload(edit) ? storage.List(ClaimType(), edit.ns) : OwnedObjects(storage, edit).Claims()).objects;
  std::erase_if(claims, [&](const Json* claim) {
    return IsTerminating(*claim) || (IsWorkload(edit) && !Mounts(edit.old_object, NameOf(*claim)));
  });
  ClusterWithout later(*context.cluster, edit.old_object);
  Disks disks = DisksOf(storage, edit.ns, claims);
  std::erase_if(disks, [&](const Disk& disk) {
    return !ProtectorOf({&later, storage.facts, storage.now}, edit.ns, *disk.claim, *disk.volume).is_null();
  });
  if (disks.empty()) return {};
  std::vector<std::string> words = {"label", "--overwrite", "pvc"};
  for (const Disk& disk : disks) words.emplace_back(NameOf(*disk.claim));
  words.push_back(Concat(kProtectSwitch, "=true"));
  const std::string advice = Concat("To keep them protected, run ", AsCode(Kubectl(edit.ns, words)), ".");
  return {{.change = "deleted without " + NameDisks(disks), .remedy = advice, .afterwards = advice}};
}

Rule LoadProtectedDelete(const Config& policy, Binder& binder) {
  binder.ReadsStorage();
  for (const char* field : {"replicas", "ordinals", "volumeClaimTemplates", "persistentVolumeClaimRetentionPolicy",
                            "volumeName", "storageClassName", "resources", "claimRef", "template.spec.volumes"})
    binder.Reads(Concat("spec.", field));
  binder.Reads("status.phase");
  return policy["orphaning"].BoolOr(false) ? FindLapsingProtection : FindProtected;
}

}  // namespace

RuleKind ProtectedDeleteKind() {
  return {.name = "protected-delete",
          .doc = "Reports the delete of a protected object of any kind, and any that takes a protected PVC along.",
          .keys = {{"orphaning", "boolean", "Report instead an orphaning delete that leaves PVCs unprotected."}},
          .operations = {Operation::kDelete},
          .load = LoadProtectedDelete,
          .judges_any_kind = true};
}

}  // namespace stateguard
