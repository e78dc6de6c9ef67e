// A new PVC gets a new, empty PV, even if the old data still exists. This reads the released PVs and the unused PVCs of
// its namespace.

#include <set>

#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/storage/disks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/trash_rules.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the PVCs that the new object starts with, except those that exist or that name a source for their data.
std::vector<Json> EmptyClaimsOf(const Context& context) {
  const Edit& edit = *context.edit;
  std::vector<Json> claims =
      edit.IsOf(ClaimType()) ? std::vector<Json>(1, edit.new_object) : ImpliedClaims(edit.new_object);
  std::erase_if(claims, [&](const Json& claim) {
    return NameOf(claim).empty() || !OwnersOf(claim).empty() || NamesSourceOfData(claim);
  });
  if (claims.empty()) return claims;
  if (edit.IsOf(ClaimType()))
    return context.storage().Get(ClaimType(), edit.ns, edit.name).is_null() ? claims : std::vector<Json>();
  std::set<std::string_view> existing;
  for (const Json* claim : context.storage().List(ClaimType(), edit.ns).objects) existing.insert(NameOf(*claim));
  std::erase_if(claims, [&](const Json& claim) { return existing.contains(NameOf(claim)); });
  return claims;
}

Faults FindReleasedVolumes(const Context& context) {
  const std::vector<Json> claims = EmptyClaimsOf(context);
  if (claims.empty()) return {};
  const Reading volumes = IdleVolumesOf(context.storage(), context.edit->ns, claims);
  Faults faults;
  for (const Json& claim : claims) {
    const Json* left = nullptr;
    for (const Json* volume : volumes.objects) {
      if (Text(At(*volume, "spec", "claimRef", "name")) != NameOf(claim)) continue;
      // A PV that is reserved for this name will bind to the PVC, unless the PVC asks for more than the PV holds.
      const bool reserved = Text(At(*volume, "spec", "claimRef", "uid")).empty() && PhaseOf(*volume) != "Released";
      if (reserved && !std::is_gt(CompareSizes(RequestOf(claim), At(*volume, "spec", "capacity", "storage")))) {
        left = nullptr;
        break;
      }
      const auto created = [](const Json* one) { return Text(At(*one, "metadata", "creationTimestamp")); };
      const bool stays = ReclaimPolicyOf(*volume) == "Retain" && !IsTerminating(*volume);
      if (stays && (left == nullptr || created(volume) > created(left))) left = volume;
    }
    if (left == nullptr) continue;
    const std::string restore =
        RestoreCommand(context.edit->ns, NameOf(claim), {"--volume", std::string(NameOf(*left)), "--replace"});
    faults.push_back(
        {.change = Concat("PVC ", NameOf(claim), " starts empty"),
         .detail = Concat("PV ", NameOf(*left), " (", SizeOf(*left), ") has the data of an earlier PVC of that name."),
         .remedy = Concat("To go on with that data, run ", AsCode(restore), ".")});
  }
  return faults;
}

Faults FindLeftClaims(const Context& context) {
  const Edit& edit = *context.edit;
  const Storage storage = context.storage();
  const std::vector<Json> fresh = EmptyClaimsOf(context);
  // Without labels that name an application, no old PVC can be matched to this one, so the list is not read.
  if (fresh.empty() || (edit.IsOf(ClaimType()) && !IsOfSameApplication(fresh.front(), fresh.front(), Null())))
    return {};
  Disks left;
  for (const Json* claim : storage.List(ClaimType(), edit.ns).objects) {
    // The StatefulSet already has PVCs of its own, so it leaves nothing behind.
    if (ReplicaOfClaim(edit.new_object, NameOf(*claim))) return {};
    if (!HoldsData(*claim, Null()) || IsTerminating(*claim) || Mounts(edit.new_object, NameOf(*claim)) ||
        !IsOfSameApplication(*claim, fresh.front(), edit.new_object))
      continue;
    // After an orphaning delete the old pods still mount the PVC, but the new StatefulSet is about to replace them.
    const bool is_of_old_template = !edit.IsOf(ClaimType()) &&
                                    MatchesGlob(Concat("*-", edit.name, "-#"), NameOf(*claim)) &&
                                    WorkloadsOf(storage, edit.ns, NameOf(*claim)).empty();
    if (is_of_old_template || !IsInUse(storage, edit.ns, *claim)) left.push_back({claim, &Null(), Fate::kRetained});
  }
  if (left.empty()) return {};
  return {{.change = Concat("PVC ", NameOf(fresh.front()), " starts empty"),
           .detail = Concat("No workload is left for ", NameDisks(left), "."),
           .after = std::string(NameOf(*left.front().claim))}};
}

Rule LoadStartsEmpty(const Config& policy, Binder& binder) {
  binder.ReadsStorage();
  binder.Reads("spec");
  if (policy["beside"].String() == "released-volume") return FindReleasedVolumes;
  for (const ResourceType* type : {&DaemonSetType(), &CronJobType(), &PodType()}) binder.Reads(*type);
  return FindLeftClaims;
}

}  // namespace

RuleKind StartsEmptyKind() {
  return {"starts-empty",
          "Reports a new PVC or StatefulSet that starts empty beside what looks like its data.",
          {{"beside",
            "string",
            "A released PV of that PVC name, or unused PVCs with its labels, the first of which is `{new}`.",
            true,
            {"released-volume", "left-claims"}}},
          {Operation::kCreate},
          LoadStartsEmpty};
}

}  // namespace stateguard
