#include "policies/storage/kept_volume_edit.h"

#include "policies/document/projection.h"
#include "policies/model/marks.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A PV that somebody has bound again by hand has left the trash, even if it still has the annotation.
bool IsInTrash(const Json& volume) {
  const auto notes = ReadTrashNotes(volume);
  const auto claim_uid = Text(At(volume, "spec", "claimRef", "uid"));
  const bool is_taken_over =
      notes && notes->restoring.empty() && !claim_uid.empty() && claim_uid != UidOf(notes->claim);
  return HasTrashNotes(volume) && ReclaimPolicyOf(volume) == "Retain" && !is_taken_over;
}

Json WithNotes(Json volume, std::string_view notes) {
  const auto or_null = [&](std::string_view text) { return notes.empty() ? Json() : Json(text); };
  FieldPath::Parse("metadata.labels").Field(kTrashedLabel).Set(volume, or_null("true"));
  FieldPath::Parse("metadata.annotations").Field(kTrashNotes).Set(volume, or_null(notes));
  return volume;
}

std::set<std::string_view> ServerSideAppliersOfPolicy(const Json& volume) {
  std::set<std::string_view> managers;
  for (const Json& entry : Items(At(volume, "metadata", "managedFields"))) {
    if (At(entry, "operation") == "Apply" &&
        !At(entry, "fieldsV1", "f:spec", "f:persistentVolumeReclaimPolicy").is_null())
      managers.insert(Text(At(entry, "manager")));
  }
  return managers;
}

bool WasAppliedWithRetain(const Json& volume) {
  const Json manifest = ParseJson(Annotation(volume, kLastApplied)).value_or(Json());
  // A dump of a PV in the trash only repeats the Retain that the trash set, so it does not count.
  return ReclaimPolicyOf(manifest) == "Retain" && !HasTrashNotes(manifest);
}

// The reclaim policy is already Retain, so a request for Retain changes no field. It shows in the last-applied
// annotation, in managedFields, or as a write that changes nothing at all.
bool AsksForRetain(const Json& before, const Json& after) {
  if (WasAppliedWithRetain(after) && !WasAppliedWithRetain(before)) return true;
  if (!std::ranges::includes(ServerSideAppliersOfPolicy(before), ServerSideAppliersOfPolicy(after))) return true;
  const auto is_unchanged = [&](const char* key) {
    return Same(At(before, "metadata", key), At(after, "metadata", key));
  };
  return Same(At(before, "spec"), At(after, "spec")) &&
         std::ranges::all_of(std::array{"labels", "annotations", "finalizers", "ownerReferences"}, is_unchanged);
}

// Applying an older dump of the PV would bring back the annotation of an earlier delete, which may have expired.
bool HasNotesOfAnotherDelete(const Json& before, const Json& after) {
  const auto stored = ReadTrashNotes(before);
  const auto sent = ReadTrashNotes(after);
  return stored && sent && UidOf(stored->claim) != UidOf(sent->claim);
}

}  // namespace

KeptVolumeEdit JudgeKeptVolumeEdit(const Edit& update, bool by_person) {
  const Json& before = update.old_object;
  const Json& after = update.new_object;
  const auto unless_same = [&](Json patched) { return Same(patched, after) ? Json() : std::move(patched); };
  const bool retains = ReclaimPolicyOf(after) == "Retain";
  if (!IsInTrash(before)) return {.patched = retains ? Json() : unless_same(WithNotes(after, ""))};

  if (!retains || HasNotesOfAnotherDelete(before, after)) {
    Json patched = WithNotes(after, Annotation(before, kTrashNotes));
    for (const char* key : {"persistentVolumeReclaimPolicy", "claimRef"})
      FieldPath::Parse("spec").Field(key).Set(patched, At(before, "spec", key));
    return {std::move(patched),
            Concat("PV ", update.name,
                   " is in the trash, so it keeps the policy Retain and its claimRef. To erase it, run ",
                   AsCode(PurgeCommand(update.name)), ".")};
  }
  if (by_person && AsksForRetain(before, after)) {
    return {WithNotes(after, ""),
            Concat("PV ", update.name, " has left the trash, since you set Retain. It never expires, and ",
                   "`stateguard trash restore` can still bind it.")};
  }
  // PVs in the trash are found by the label, so it is added and removed together with the annotation.
  return {.patched = unless_same(WithNotes(after, Annotation(after, kTrashNotes)))};
}

}  // namespace stateguard
