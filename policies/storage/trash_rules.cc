#include "policies/storage/trash_rules.h"

#include "policies/model/marks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/protection.h"
#include "policies/values/command.h"

namespace stateguard {
namespace {

bool IsVolumeOf(const Json& volume, const Json& claim) {
  return !UidOf(claim).empty() && Text(At(volume, "spec", "claimRef", "uid")) == UidOf(claim);
}

Expiry OfReleased(const Json& volume, const TrashNotes& notes, Time now) {
  // From the release and not from the delete: a claim can stay terminating for days.
  auto released = ParseTime(Text(At(volume, "status", "lastPhaseTransitionTime")));
  if (!released) released = notes.released;
  if (!released) return {Expiry::Step::kNoteRelease, "kept", now + notes.keep_for};
  const Time until = std::max(*released, notes.deleted) + notes.keep_for;
  return {now > until ? Expiry::Step::kErase : Expiry::Step::kKeep, "kept", until};
}

}  // namespace

std::string OwnPolicyOf(const Json& volume, const Json& claim) {
  const auto notes = ReadTrashNotes(volume);
  const bool retained_for_it = notes && ReclaimPolicyOf(volume) == "Retain" &&
                               (AreCurrent(*notes, volume) || notes->restoring == PlaceOf(claim));
  return retained_for_it ? notes->policy : std::string(ReclaimPolicyOf(volume));
}

bool TrashKeeps(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume) {
  const auto opts_out = [](const Json& object) {
    return Label(object, kTrashSwitch) == "false" || Annotation(object, kTrashSwitch) == "false";
  };
  return storage.facts->trash && IsVolumeOf(volume, claim) && OwnPolicyOf(volume, claim) != "Retain" &&
         HoldsData(claim, volume) && !BelongsToMover(claim) && !opts_out(claim) &&
         !opts_out(storage.Get(NamespaceType(), "", ns)) && !IsDisposable(storage, ns, claim);
}

bool IsYoung(const Json& claim, const Json& volume, const TrashSettings& trash, Time now) {
  const auto created = ParseTime(Text(At(volume, "metadata", "creationTimestamp")));
  // Provisioners name a PV after the uid of its PVC. Any other PV may stand for an old disk.
  const bool started_empty = !UidOf(claim).empty() && NameOf(volume).ends_with(UidOf(claim)) &&
                             At(claim, "spec", "dataSource").is_null() && At(claim, "spec", "dataSourceRef").is_null();
  return started_empty && created && trash.min_age.count() > 0 && now - *created < trash.min_age;
}

std::chrono::seconds TimeKept(std::chrono::seconds keep_for, bool young) {
  return young ? std::min<std::chrono::seconds>(keep_for, std::chrono::hours(1)) : keep_for;
}

bool IsBeingDisplaced(const Json& claim, const Json& volume, Time now) {
  const auto notes = ReadTrashNotes(volume);
  return notes && notes->displaced && AreCurrent(*notes, volume) && IsVolumeOf(volume, claim) &&
         now - notes->deleted < kDeleteSettles;
}

Expiry ExpiryOfVolume(const Json& volume, const Reading& claim, Time now) {
  const auto keep = [](const char* state) { return Expiry{.state = state}; };
  const auto notes = ReadTrashNotes(volume);
  if (!notes) return keep("notes are damaged, or of a later release");
  if (IsTerminating(volume)) return keep("the volume is being deleted");
  if (!notes->restoring.empty()) return keep("a restore has not finished; run it again");
  if (ReclaimPolicyOf(volume) != "Retain") return keep("its policy was changed by hand");
  if (!AreCurrent(*notes, volume)) return keep("bound again by hand");
  if (!claim.found() && !claim.absent()) return keep("its claim cannot be read");
  if (IsVolumeOf(volume, claim.first())) {
    if (IsTerminating(claim.first())) return keep("its claim is terminating");
    if (now - notes->deleted <= kDeleteSettles) return keep("its claim is not deleted yet");
    return {Expiry::Step::kUnmark, "its claim was not deleted"};
  }
  return PhaseOf(volume) == "Released" ? OfReleased(volume, *notes, now) : keep("not released yet");
}

std::string RestoreCommand(std::string_view ns, std::string_view claim, const std::vector<std::string>& flags) {
  std::vector<std::string> words = {"stateguard", "trash", "restore"};
  if (!ns.empty()) words.insert(words.end(), {"-n", std::string(ns)});
  words.emplace_back(claim);
  words.insert(words.end(), flags.begin(), flags.end());
  return ShellCommand(words);
}

}  // namespace stateguard
