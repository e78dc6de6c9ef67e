#include "policies/rules/rule.h"
#include "policies/storage/cascade.h"
#include "policies/storage/disks.h"
#include "policies/storage/protection.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Faults FindLostStorage(const Context& context) {
  const Edit& edit = *context.edit;
  const Storage storage = context.storage();
  const std::string& ns = edit.own_namespace();
  std::vector<std::string> snapshots;
  for (const Json* snapshot : SnapshotsErasedWith(storage, edit)) snapshots.emplace_back(NameOf(*snapshot));
  const std::vector<const Json*> claims = ClaimsGoingWith(storage, edit);
  const Disks disks = WithoutRetained(DisksOf(storage, ns, claims));
  std::vector<std::string> counts;
  std::vector<std::string> details;
  if (!disks.empty()) {
    counts.push_back(Counted(disks.size(), "volume"));
    details.push_back(DescribeLoss(storage, disks));
  }
  if (!snapshots.empty()) {
    counts.push_back(Counted(snapshots.size(), "snapshot"));
    details.push_back(Concat("Snapshots that are erased for good: ", Abridged(snapshots, snapshots.size()), "."));
  }
  if (counts.empty()) return {};
  // Protected claims are the business of protect/delete.
  const bool has_protected_claim = !NameProtector(storage, ns, claims).empty();
  const Json& protector = snapshots.empty() || has_protected_claim ? Null() : ProtectorOf(storage, ns, edit.old_object);
  return {{.change = "deleted with " + Join(counts, " and "),
           .detail = Join(details, " "),
           .remedy = has_protected_claim || !protector.is_null() ? "Make sure of a backup." : "",
           .self_evident = true,
           .protected_by = protector.is_null() ? "" : KindAndName(protector)}};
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
          "Reports the delete of a namespace or an owner that takes volumes or snapshots along, and names them.",
          {},
          {Operation::kDelete},
          LoadTakesStorage};
}

}  // namespace stateguard
