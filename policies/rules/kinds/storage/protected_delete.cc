#include "policies/model/marks.h"
#include "policies/rules/rule.h"
#include "policies/storage/cascade.h"
#include "policies/storage/disks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/protection.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Fault OfProtector(const std::string& ns, const Json& protector, std::string change) {
  return {.change = std::move(change),
          .detail = Concat(KindAndName(protector), " has the mark ", kProtectSwitch, "."),
          .remedy = Concat("If the data is to go, first take the mark off with ",
                           AsCode(UnprotectCommand(ns, protector)), "."),
          .self_evident = true,
          .protected_by = ""};
}

Faults FindProtected(const Context& context) {
  const Edit& edit = *context.edit;
  const Storage storage = context.storage();
  const Json& object = edit.old_object;
  const bool is_claim = edit.IsOf(ClaimType());
  const bool is_namespace = edit.IsOf(NamespaceType());
  const std::string& ns = edit.own_namespace();
  // An uninstall deletes the workload first, and the mark would go with it.
  if (!is_claim && !is_namespace && !edit.Orphans() && IsSwitchedOn(object, kProtectSwitch))
    return {OfProtector(ns, object, "deleted")};

  std::vector<const Json*> claims = ClaimsGoingWith(storage, edit);
  // Their own marks cost no look-up.
  std::ranges::stable_partition(claims, [](const Json* claim) { return IsSwitchedOn(*claim, kProtectSwitch); });
  std::erase_if(claims, [](const Json* claim) { return !HoldsData(*claim, Null()) || BelongsToMover(*claim); });
  const auto protector_of = [&](const Json* claim) -> const Json& {
    return is_namespace && IsSwitchedOn(object, kProtectSwitch) ? object : ProtectorOf(storage, ns, *claim);
  };
  const auto first = std::ranges::find_if(claims, [&](const Json* claim) { return !protector_of(claim).is_null(); });
  if (first == claims.end()) return {};
  const Json& protector = protector_of(*first);
  if (is_claim) {
    const Json& volume = storage.Get(VolumeType(), "", Text(At(object, "spec", "volumeName")));
    return IsBeingDisplaced(object, volume, edit.time) ? Faults() : Faults{OfProtector(ns, protector, "deleted")};
  }
  Disks disks;
  for (const Json* claim : claims) {
    if (&protector_of(claim) == &protector) disks.push_back({claim, &Null(), Fate::kErased});
  }
  return {OfProtector(ns, protector, "deleted with " + NameDisks(disks))};
}

Rule LoadProtectedDelete(const Config& /*policy*/, Binder& binder) {
  binder.ReadsStorage();
  for (const char* field : {"replicas", "ordinals", "volumeClaimTemplates", "persistentVolumeClaimRetentionPolicy",
                            "volumeName", "storageClassName", "resources"})
    binder.Reads(Concat("spec.", field));
  binder.Reads("status.phase");
  return FindProtected;
}

}  // namespace

RuleKind ProtectedDeleteKind() {
  return {"protected-delete",
          "Reports the delete of a marked workload or owner, and any that takes a protected claim along.",
          {},
          {Operation::kDelete},
          LoadProtectedDelete};
}

}  // namespace stateguard
