#include "policies/storage/trash_rules.h"

#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/disposable.h"
#include "policies/storage/protection.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::optional<Time> LastPhaseChangeOf(const Json& volume) {
  return ParseTime(Text(At(volume, "status", "lastPhaseTransitionTime")));
}

Expiry OfAbandoned(const Json& volume, const TrashNotes& notes, Time now, std::chrono::seconds keep_for_now) {
  if (notes.was_protected || IsSwitchedOn(volume, kProtectSwitch))
    return {.state = "kept for good, since it is protected", .is_abandoned = true, .is_protected = true};
  if (PhaseOf(volume) != "Released") return {.state = "not released yet", .is_abandoned = true};
  const auto keep_for = TimeKept(std::max(notes.keep_for, keep_for_now), notes.young);
  // The time runs from the release and not from the delete, since a PVC can stay terminating for days.
  auto released = LastPhaseChangeOf(volume);
  if (!released) released = notes.released;
  if (!released) return {Expiry::Step::kNoteRelease, "kept", now + keep_for, true};
  const Time until = std::max(*released, notes.deleted) + keep_for;
  return {now > until ? Expiry::Step::kErase : Expiry::Step::kKeep, "kept", until, true};
}

// An abandoned restore leaves the PV reserved, and any later PVC of that name would bind it. So the reservation
// expires.
Expiry OfRestoring(const Json& volume, Time now) {
  const bool is_reserved = PhaseOf(volume) == "Available" && Text(At(volume, "spec", "claimRef", "uid")).empty();
  const bool is_forgotten = is_reserved && now - LastPhaseChangeOf(volume).value_or(Time()) > kDeleteSettles;
  return {is_forgotten ? Expiry::Step::kUnreserve : Expiry::Step::kKeep, "a restore has not finished; run it again"};
}

bool HasLivingResource(const Storage& storage, std::string_view ns, const Json& object) {
  const Json& controller = ControllerOf(object);
  const Json& resource =
      IsCustomGroup(ApiGroupOf(controller)) ? storage.Owner(controller, ns) : storage.LabelledOwner(object, ns);
  return !resource.is_null() && !IsTerminating(resource);
}

}  // namespace

bool IsVolumeOf(const Json& volume, const Json& claim) {
  const auto uid = Text(At(volume, "spec", "claimRef", "uid"));
  if (!uid.empty()) return uid == UidOf(claim);
  // The binder has not filled in the uid yet.
  return !volume.is_null() && ClaimRefOf(volume) == NamespacedNameOf(claim) &&
         Text(At(claim, "spec", "volumeName")) == NameOf(volume);
}

bool TrashWants(const Storage& storage, std::string_view ns, const Json& claim) {
  return storage.facts->trash && HoldsData(claim, Null()) && !BelongsToMover(claim) && !OptsOutOfTrash(claim) &&
         !OptsOutOfTrash(storage.Get(NamespaceType(), "", ns));
}

bool WouldBeErased(const Json& claim, const Json& volume) {
  return IsVolumeOf(volume, claim) && OwnPolicyOf(volume, claim) != "Retain" && HoldsData(claim, volume);
}

bool TrashKeeps(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume) {
  return WouldBeErased(claim, volume) && TrashWants(storage, ns, claim) && !IsDisposable(storage, ns, claim);
}

bool IsYoung(const Json& claim, const Json& volume, const TrashSettings& trash, Time now) {
  const auto created = ParseTime(Text(At(volume, "metadata", "creationTimestamp")));
  // Provisioners name a PV after the uid of its PVC. Any other PV may stand for an old disk.
  const bool started_empty = !UidOf(claim).empty() && NameOf(volume).ends_with(UidOf(claim)) && !HasDataSource(claim);
  return started_empty && created && trash.min_age.count() > 0 && now - *created < trash.min_age;
}

std::chrono::seconds TimeKept(std::chrono::seconds keep_for, bool young) {
  return young ? std::min<std::chrono::seconds>(keep_for, std::chrono::hours(1)) : keep_for;
}

bool IsPreProvisionedLocal(const Json& volume) {
  const bool is_local = !At(volume, "spec", "local").is_null() || !At(volume, "spec", "hostPath").is_null();
  // A dynamically provisioned PV is named pvc-UID.
  return is_local && !MatchesGlob("pvc-*-*-*-*-*", NameOf(volume));
}

bool IsNeededByNextMember(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume) {
  if (!IsPreProvisionedLocal(volume) || IsTerminating(storage.Get(NamespaceType(), "", ns))) return false;
  bool lives_on = HasLivingResource(storage, ns, claim);
  for (const Json* workload : WorkloadsOf(storage, ns, NameOf(claim))) {
    // After a scale-down, no member replaces this one.
    const auto replica = ReplicaOfClaim(*workload, NameOf(claim));
    if (replica && !Ordinals::Of(*workload).Include(*replica)) return false;
    lives_on = lives_on || HasLivingResource(storage, ns, *workload);
  }
  return lives_on;
}

bool IsBeingDisplaced(const Json& claim, const Json& volume, Time now) {
  const auto notes = ReadTrashNotes(volume);
  return notes && notes->displaced && AreCurrent(*notes, volume) && IsVolumeOf(volume, claim) &&
         now - notes->deleted < kDeleteSettles;
}

Expiry ExpiryOfVolume(const Json& volume, const Reading& claim, Time now, std::chrono::seconds keep_for) {
  const auto keep = [](const char* state) { return Expiry{.state = state}; };
  const auto notes = ReadTrashNotes(volume);
  if (!notes) return keep("its annotation is damaged, or of a later release");
  if (IsTerminating(volume)) return keep("the PV is being deleted");
  if (!notes->restoring.empty()) return OfRestoring(volume, now);
  if (ReclaimPolicyOf(volume) != "Retain") return keep("its policy was changed by hand");
  if (!AreCurrent(*notes, volume)) return keep("bound again by hand");
  if (!claim.found() && !claim.absent()) return keep("its PVC cannot be read");
  if (!IsVolumeOf(volume, claim.first())) return OfAbandoned(volume, *notes, now, keep_for);
  if (IsTerminating(claim.first())) return keep("its PVC is terminating");
  if (now - notes->deleted <= kDeleteSettles) return keep("its PVC is not deleted yet");
  return {Expiry::Step::kUnmark, "its PVC was not deleted"};
}

std::string RestoreCommand(std::string_view ns, std::string_view claim, const std::vector<std::string>& flags) {
  std::vector<std::string> words = {"stateguard", "trash", "restore"};
  if (!ns.empty()) words.insert(words.end(), {"-n", std::string(ns)});
  words.emplace_back(claim);
  words.insert(words.end(), flags.begin(), flags.end());
  return ShellCommand(words);
}

std::string PurgeCommand(std::string_view volume) {
  return ShellCommand({"stateguard", "trash", "purge", "--volume", std::string(volume)});
}

}  // namespace stateguard
