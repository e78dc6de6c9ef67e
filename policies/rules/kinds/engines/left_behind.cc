// An upgrade that renames a workload, swaps a subchart or names another PVC starts an empty database beside the old
// data, and all looks healthy. This reads the workloads and PVCs of the namespace, and the PVs in the trash.

#include "policies/engines/history.h"
#include "policies/engines/resemblance.h"
#include "policies/model/marks.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/storage/disks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/protection.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/trash_notes.h"
#include "policies/storage/trash_rules.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A deployer creates a PVC moments before its workload, so one that is meant to start empty is not bound yet.
bool WillBeEmpty(const Context& context, const std::string& name) {
  const Reading claim = context.cluster->Read({.type = ClaimType(), .ns = context.edit->ns, .name = name});
  return claim.absent() || (claim.found() && PhaseOf(claim.first()) == "Pending" && !NamesSourceOfData(claim.first()));
}

// Returns the name of the first PVC that a new workload starts empty on, or "" if it has none or has data of its own.
std::string EmptyClaimOf(const Context& context, const Json& workload) {
  if (!TemplatesOf(workload).empty()) {
    Json bare = workload;
    FieldPath::Parse("spec.template").Set(bare, nullptr);
    const bool is_empty = std::ranges::none_of(TemplatesOf(workload), NamesSourceOfData) &&
                          DataClaimsOf(context.storage(), context.edit->ns, bare).absent();
    return is_empty ? ClaimNameFor(workload, TemplatesOf(workload).front(), Ordinals::Of(workload).begin) : "";
  }
  for (const Json& container : Items(At(PodSpecOf(workload), "containers"))) {
    for (const Mount& mount : ClaimMountsOf(workload, container)) {
      if (!LooksLikeScratch(mount) && WillBeEmpty(context, mount.place.claim)) return mount.place.claim;
    }
  }
  return "";
}

std::string NameClaims(const std::vector<const Json*>& claims) {
  Disks disks;
  for (const Json* claim : claims) disks.push_back({claim, &Null(), Fate::kRetained});
  return NameDisks(disks);
}

std::vector<const Json*> ClaimsOnlyOf(const Context& context, const Json& old, const Json& fresh) {
  std::vector<const Json*> claims = DataClaimsOf(context.storage(), context.edit->ns, old).objects;
  std::erase_if(claims, [&](const Json* claim) { return Mounts(fresh, NameOf(*claim)); });
  return claims;
}

Fault OfEmptyStart(const Context& context, std::string_view empty, const std::vector<const Json*>& left,
                   Resemblance resemblance, std::string_view holder) {
  // A guess about two subcharts must not become a denial.
  return {.change = Concat("PVC ", empty, " starts empty"),
          .detail = Concat("The data", holder, " is on ", NameClaims(left), "."),
          .after = std::string(NameOf(*left.front())),
          .protected_by =
              resemblance == Resemblance::kSame ? NameProtector(context.storage(), context.edit->ns, left) : ""};
}

bool HaveSameTemplateNames(const Json& a, const Json& b) {
  const auto agree = [](const Json& one, const Json& other) { return NameOf(one) == NameOf(other); };
  return !TemplatesOf(a).empty() && std::ranges::equal(TemplatesOf(a), TemplatesOf(b), agree);
}

std::optional<Fault> BesideWorkload(const Context& context, const Json& fresh, std::string_view empty) {
  for (const Json* old : WorkloadsIn(context.storage(), context.edit->ns)) {
    // The workloads of one install arrive together, and none of them has data yet.
    if (KindAndName(*old) == KindAndName(fresh) || !HasClaims(*old) ||
        (!IsReadyOrUnknown(*old) && !IsOlderThan(*old, kInstallTakes, context.edit->time)))
      continue;
    const Resemblance resemblance = ResemblanceOf(*context.engines, *old, fresh);
    if (resemblance < Resemblance::kSameEngine) continue;
    const auto left = ClaimsOnlyOf(context, *old, fresh);
    if (left.empty()) continue;
    Fault fault = OfEmptyStart(context, empty, left, resemblance, " of " + KindAndName(*old));
    // Once the new workload is admitted, its empty PVCs are in the way of the rename.
    if (fault.protected_by != "" && HaveSameTemplateNames(*old, fresh)) {
      const std::vector<std::string> words = {"migrate", Concat("statefulset/", NameOf(*old)), "--rename",
                                              std::string(NameOf(fresh))};
      fault.remedy =
          Concat("Keep the old name, or run ", AsCode(OwnCommand(context.edit->ns, words)), ", and apply again.");
    }
    return fault;
  }
  return std::nullopt;
}

std::optional<Fault> BesideClaims(const Context& context, const Json& fresh, std::string_view empty) {
  const Storage storage = context.storage();
  const std::vector<Json> implied = ImpliedClaims(fresh);
  std::vector<const Json*> left;
  Resemblance closest = Resemblance::kNone;
  for (const Json* claim : storage.List(ClaimType(), context.edit->ns).objects) {
    if (!HoldsData(*claim, Null()) || Mounts(fresh, NameOf(*claim)) || !AreOfOneRelease(*claim, fresh)) continue;
    const Resemblance resemblance = ResemblanceOf(*context.engines, *claim, fresh);
    // The pods of a deleted workload take a while to terminate, so a PVC counts as in use only if a workload mounts it.
    if (resemblance == Resemblance::kNone || !OwnersOf(*claim).empty() ||
        !storage.LabelledOwner(*claim, context.edit->ns).is_null() ||
        !WorkloadsOf(storage, context.edit->ns, NameOf(*claim)).empty())
      continue;
    // The rule kind starts-empty reports this one.
    if (!implied.empty() && !IsTerminating(*claim) && IsOfSameApplication(*claim, implied.front(), fresh) &&
        !IsInUse(storage, context.edit->ns, *claim) && ProtectorOf(storage, context.edit->ns, *claim).is_null())
      return std::nullopt;
    left.push_back(claim);
    closest = std::max(closest, resemblance);
  }
  return left.empty() ? std::nullopt : std::optional(OfEmptyStart(context, empty, left, closest, ""));
}

std::optional<Fault> BesideKeptVolume(const Context& context, const Json& fresh, const std::string& empty) {
  if (!context.facts->trash || !AreOfOneRelease(fresh, fresh)) return std::nullopt;
  const Query kept{.type = VolumeType(), .labels = {{std::string(kTrashedLabel), "true"}}};
  for (const Json* volume : context.cluster->Read(kept).objects) {
    if (PhaseOf(*volume) != "Released" || Text(At(*volume, "spec", "claimRef", "namespace")) != context.edit->ns)
      continue;
    Json claim = DeletedClaimOf(*volume);
    claim.update({{"apiVersion", "v1"}, {"kind", ClaimType().kind}});
    if (Mounts(fresh, NameOf(claim)) || ResemblanceOf(*context.engines, claim, fresh) == Resemblance::kNone) continue;
    const std::string restore = RestoreCommand(context.edit->ns, NameOf(claim), {"--as", empty, "--replace"});
    return Fault{.change = Concat("PVC ", empty, " starts empty"),
                 .detail = Concat("The trash keeps the data of the deleted PVC ", NameOf(claim), "."),
                 .remedy = Concat("To go on with that data, run ", AsCode(restore), "."),
                 .protected_by = ""};
  }
  return std::nullopt;
}

Faults FindEmptyStart(const Context& context) {
  const Json& fresh = *context.root->new_value;
  const std::string empty = HasClaims(fresh) && OwnersOf(fresh).empty() ? EmptyClaimOf(context, fresh) : "";
  if (empty.empty()) return {};
  auto fault = BesideWorkload(context, fresh, empty);
  if (!fault) fault = BesideClaims(context, fresh, empty);
  if (!fault) fault = BesideKeptVolume(context, fresh, empty);
  return fault ? Faults{*fault} : Faults();
}

Faults FindSwappedClaim(const Context& context) {
  const Json& before = *context.root->old_value;
  const Json& after = *context.root->new_value;
  if (ClaimsNamedBy(before) == ClaimsNamedBy(after)) return {};
  const std::vector<Database> databases = DatabasesOf(*context.engines, before);
  for (const auto& [old_container, new_container] : PairContainers(before, after)) {
    const Json& container = *new_container;
    const std::vector<Mount> earlier = ClaimMountsOf(before, *old_container);
    for (const Mount& mount : ClaimMountsOf(after, container)) {
      const auto old = std::ranges::find(earlier, mount.path, &Mount::path);
      if (old == earlier.end() || old->place.claim.empty() || mount.place.claim.empty() || LooksLikeScratch(mount) ||
          Mounts(after, old->place.claim) || !WillBeEmpty(context, mount.place.claim))
        continue;
      const Json& claim = context.storage().Get(ClaimType(), context.edit->ns, old->place.claim);
      if (claim.is_null() || !HoldsData(claim, Null())) continue;
      Fault fault = OfEmptyStart(context, mount.place.claim, {&claim}, Resemblance::kSame, "");
      // The rule kind data-folder warns of a known engine, so only a denial is left to add.
      const auto is_on_it = [&](const Database& database) { return database.place.claim == old->place.claim; };
      if (fault.protected_by == "" && std::ranges::any_of(databases, is_on_it)) continue;
      fault.path = PathInContainer(container, "volumeMounts");
      return {fault};
    }
  }
  return {};
}

// Helm creates the new workload first, and deletes the old one moments later.
Faults FindSuccessor(const Context& context) {
  const Json& old = *context.root->old_value;
  if (!HasClaims(old) || !OwnersOf(old).empty() || context.edit->Orphans()) return {};
  const auto created = [](const Json& workload) {
    return ParseTime(Text(At(workload, "metadata", "creationTimestamp")));
  };
  for (const Json* fresh : WorkloadsIn(context.storage(), context.edit->ns)) {
    if (KindAndName(*fresh) == KindAndName(old) || !HasClaims(*fresh) || created(*fresh) < created(old) ||
        IsOlderThan(*fresh, std::chrono::hours(1), context.edit->time))
      continue;
    // Two components of one release may share an image, but they were installed together.
    const bool came_later = IsOlderThan(old, std::chrono::minutes(1), created(*fresh).value_or(Time()));
    if (ResemblanceOf(*context.engines, old, *fresh) <
        (came_later ? Resemblance::kSameImage : Resemblance::kSameEngine))
      continue;
    const std::vector<const Json*> left = ClaimsOnlyOf(context, old, *fresh);
    if (left.empty()) continue;
    return {{.change = "deleted without " + NameClaims(left),
             .detail = Concat(KindAndName(*fresh), " seems to take its place, on other PVCs."),
             .after = std::string(NameOf(*left.front()))}};
  }
  return {};
}

Rule LoadLeftBehind(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  binder.ReadsStorage();
  binder.Reads("spec.ordinals");
  for (const ResourceType* type : {&DaemonSetType(), &CronJobType(), &PodType()}) binder.Reads(*type);
  return [](const Context& context) {
    if (context.edit->operation == Operation::kDelete) return FindSuccessor(context);
    return context.edit->operation == Operation::kCreate ? FindEmptyStart(context) : FindSwappedClaim(context);
  };
}

}  // namespace

RuleKind LeftBehindKind() {
  return {.name = "left-behind",
          .doc =
              "Reports a workload that starts on an empty PVC while the data of the same release, engine and component "
              "is on another one, which is `{new}`. For a delete, it reports that a new workload has done so.",
          .keys = {},
          .operations = {Operation::kCreate, Operation::kUpdate, Operation::kDelete},
          .load = LoadLeftBehind,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
