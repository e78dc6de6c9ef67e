// Deleting a namespace or an owner deletes its PVCs and VolumeSnapshots. This reads those, and the PVs.

#include "policies/model/marks.h"
#include "policies/rules/rule.h"
#include "policies/storage/cascade.h"
#include "policies/storage/fate.h"
#include "policies/storage/protection.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Faults FindLostStorage(const Context& context) {
  const Edit& edit = *context.edit;
  const Storage storage = context.storage();
  const std::string& ns = edit.own_namespace();
  std::vector<std::string> snapshots;
  auto protection = Fault::Protection::kNone;
  for (const Json* snapshot : SnapshotsErasedWith(storage, edit)) {
    if (!IsDisposable(storage, ns, *snapshot)) snapshots.emplace_back(NameOf(*snapshot));
    if (IsSwitchedOn(*snapshot, kProtectSwitch)) protection = Fault::Protection::kInherited;
  }
  const std::vector<const Json*> claims = ClaimsGoingWith(storage, edit);
  const Disks disks = AtStake(DisksOf(storage, ns, claims));
  // The policy protect/delete reports protected PVCs.
  const bool has_protected_claim = !NameProtector(storage, ns, claims).empty();
  Faults faults;
  if (!disks.empty()) {
    faults.push_back(WithFate({.change = "deleted with " + Counted(disks.size(), "PV"),
                               .detail = DescribeStake(disks),
                               .remedy = has_protected_claim ? "Make sure of a backup." : "",
                               .self_evident = true,
                               .protected_by = ""},
                              storage, ns, disks));
  }
  if (!snapshots.empty()) {
    const Json& protector = has_protected_claim ? Null() : ProtectorOf(storage, ns, edit.old_object);
    faults.push_back(
        {.change = "deleted with " + Counted(snapshots.size(), "snapshot"),
         .detail = Concat("Snapshots that are erased for good: ", Abridged(snapshots, snapshots.size()), "."),
         .remedy = "To keep a snapshot, first set deletionPolicy to Retain on its VolumeSnapshotContent.",
         .self_evident = true,
         .irreversible = true,
         .protection = protection,
         .protected_by = protector.is_null() ? "" : KindAndName(protector)});
  }
  return faults;
}

Rule LoadTakesStorage(const Config& /*policy*/, Binder& binder) {
  binder.ReadsStorage();
  binder.Reads(SnapshotType());
  binder.Reads(SnapshotContentType());
  return FindLostStorage;
}

}  // namespace

RuleKind TakesStorageKind() {
  return {"takes-storage",
          "Reports the delete of a namespace or an owner that takes PVs or snapshots along, and names them.",
          {},
          {Operation::kDelete},
          LoadTakesStorage};
}

}  // namespace stateguard
