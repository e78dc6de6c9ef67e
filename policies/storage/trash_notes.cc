#include "policies/storage/trash_notes.h"

#include "policies/model/marks.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool IsWorthKeeping(std::string_view key) {
  return !IsAnnotationOfBinder(key) && !key.starts_with(kAllowAnnotation) && key != kRestoredAnnotation &&
         key != "kubernetes.io/metadata.name";
}

// The API server allows 256 KiB of annotations on an object, and the trash shares that with the PV's own annotations.
size_t RoomOn(const Json& volume) {
  constexpr size_t kLimit = size_t{256} * 1024;
  constexpr size_t kMost = size_t{32} * 1024;
  size_t used = size_t{8} * 1024;  // This is reserved for the other fields of TrashNotes.
  for (const auto& [key, value] : Members(At(volume, "metadata", "annotations"))) {
    if (key != kTrashNotes) used += key.size() + Text(value).size();
  }
  return std::min(kMost, kLimit - std::min(kLimit, used));
}

// Copies the labels and annotations that fit: stateguard's own first, then the smallest. Returns whether all did.
bool CopyLabels(const Json& from, Json& to, size_t& room) {
  std::vector<std::tuple<bool, size_t, const char*, std::string>> entries;
  for (const char* map : {"labels", "annotations"}) {
    for (const auto& [key, value] : Members(At(from, "metadata", map))) {
      if (IsWorthKeeping(key))
        entries.emplace_back(!key.starts_with("stateguard.dev/"), key.size() + Dump(value).size() + 4, map, key);
    }
  }
  std::ranges::sort(entries);
  bool all_fit = true;
  for (const auto& [is_foreign, bytes, map, key] : entries) {
    all_fit = all_fit && bytes <= room;
    if (bytes > room) continue;
    room -= bytes;
    to[map][key] = At(from, "metadata", map, key);
  }
  return all_fit;
}

Json VolumePatch(const Json& volume, std::string_view policy, const Json& notes) {
  Json patch = {{"spec", {{"persistentVolumeReclaimPolicy", policy}}}};
  patch["metadata"]["resourceVersion"] = At(volume, "metadata", "resourceVersion");
  patch["metadata"]["labels"][std::string(kTrashedLabel)] = notes.is_null() ? Json() : Json("true");
  patch["metadata"]["annotations"][std::string(kTrashNotes)] = notes.is_null() ? Json() : Json(Dump(notes));
  for (const std::string_view stale : {kRestoredAnnotation, kDisposedAnnotation})
    patch["metadata"]["annotations"][std::string(stale)] = nullptr;
  return patch;
}

}  // namespace

TrashNotes TrashNotes::For(const Json& claim, const Json& volume, const Json& ns) {
  TrashNotes notes{.claim = {{"metadata", Json::object()}, {"spec", At(claim, "spec")}},
                   .policy = OwnPolicyOf(volume, claim),
                   .volume_uid = std::string(UidOf(volume))};
  for (const char* key : {"namespace", "name", "uid", "ownerReferences"}) {
    if (const Json& value = At(claim, "metadata", key); !IsEmpty(value)) notes.claim["metadata"][key] = value;
  }
  if (!ns.is_null()) notes.ns = Json::object();
  // Each gets half, so that a PVC with many annotations leaves room for its namespace's labels.
  size_t room = RoomOn(volume) / 2;
  notes.trimmed = !CopyLabels(ns, notes.ns, room);
  room += RoomOn(volume) / 2;
  notes.trimmed = !CopyLabels(claim, notes.claim["metadata"], room) || notes.trimmed;
  return notes;
}

bool IsAnnotationOfBinder(std::string_view key) {
  return key.starts_with("pv.kubernetes.io/") || key.starts_with("volume.kubernetes.io/") ||
         key == "volume.beta.kubernetes.io/storage-provisioner";
}

std::string NamespacedNameOf(const Json& claim) { return Concat(NamespaceOf(claim), "/", NameOf(claim)); }

std::string ClaimRefOf(const Json& volume) {
  const Json& reference = At(volume, "spec", "claimRef");
  return Concat(Text(At(reference, "namespace")), "/", Text(At(reference, "name")));
}

bool HasTrashNotes(const Json& volume) { return !Annotation(volume, kTrashNotes).empty(); }

std::optional<TrashNotes> ReadTrashNotes(const Json& volume) {
  constexpr int64_t kCentury = int64_t{100} * 366 * 86'400;
  const Json stored = ParseJson(Annotation(volume, kTrashNotes)).value_or(Json());
  const Json& claim = At(stored, "claim");
  const auto deleted = ParseTime(Text(At(stored, "deleted")));
  const auto released = ParseTime(Text(At(stored, "released")));
  const int64_t seconds = Integer(At(stored, "keepForSeconds")).value_or(0);
  const std::string policy(Text(At(stored, "policy")));
  const bool is_whole = At(stored, "version") == TrashNotes::kVersion && deleted && seconds > 0 &&
                        seconds <= kCentury && Contains(std::array{"Delete", "Recycle", "Retain"}, policy) &&
                        !NameOf(claim).empty() && !NamespaceOf(claim).empty() && !UidOf(claim).empty() &&
                        At(claim, "spec").is_object() && (released || At(stored, "released").is_null());
  if (!is_whole) return std::nullopt;
  return TrashNotes{.claim = claim,
                    .user = std::string(Text(At(stored, "user"))),
                    .deleted = *deleted,
                    .keep_for = std::chrono::seconds(seconds),
                    .policy = policy,
                    .released = released,
                    .restoring = std::string(Text(At(stored, "restoring"))),
                    .displaced = At(stored, "displaced") == true,
                    .ns = At(stored, "namespace"),
                    .volume_uid = std::string(Text(At(stored, "volumeUid"))),
                    .young = At(stored, "young") == true,
                    .was_protected = At(stored, "protected") == true || IsSwitchedOn(claim, kProtectSwitch),
                    .trimmed = At(stored, "trimmed") == true};
}

Json DeletedClaimOf(const Json& volume) {
  const auto notes = ReadTrashNotes(volume);
  return notes ? notes->claim : Json({{"metadata", At(volume, "spec", "claimRef")}});
}

bool AreCurrent(const TrashNotes& notes, const Json& volume) {
  return notes.restoring.empty() && ReclaimPolicyOf(volume) == "Retain" &&
         ClaimRefOf(volume) == NamespacedNameOf(notes.claim) &&
         Text(At(volume, "spec", "claimRef", "uid")) == UidOf(notes.claim) &&
         (notes.volume_uid.empty() || notes.volume_uid == UidOf(volume));
}

std::string OwnPolicyOf(const Json& volume, const Json& claim) {
  const auto notes = ReadTrashNotes(volume);
  const bool retained_for_it = notes && ReclaimPolicyOf(volume) == "Retain" &&
                               (AreCurrent(*notes, volume) || notes->restoring == NamespacedNameOf(claim));
  return retained_for_it ? notes->policy : std::string(ReclaimPolicyOf(volume));
}

Json KeepingPatch(const Json& volume, const TrashNotes& notes) {
  Json stored = {{"version", TrashNotes::kVersion},
                 {"claim", notes.claim},
                 {"user", notes.user},
                 {"deleted", FormatTime(notes.deleted)},
                 {"keepForSeconds", notes.keep_for.count()},
                 {"policy", notes.policy}};
  if (notes.released) stored["released"] = FormatTime(*notes.released);
  if (!notes.restoring.empty()) stored["restoring"] = notes.restoring;
  if (!notes.ns.is_null()) stored["namespace"] = notes.ns;
  if (!notes.volume_uid.empty()) stored["volumeUid"] = notes.volume_uid;
  for (const auto& [key, is_set] : {std::pair("displaced", notes.displaced),
                                    {"young", notes.young},
                                    {"protected", notes.was_protected},
                                    {"trimmed", notes.trimmed}}) {
    if (is_set) stored[key] = true;
  }
  return VolumePatch(volume, "Retain", stored);
}

Json GivingBackPatch(const Json& volume, const TrashNotes& notes) { return VolumePatch(volume, notes.policy, nullptr); }

Json UnreservingPatch(const Json& volume, TrashNotes notes) {
  notes.restoring.clear();
  Json patch = KeepingPatch(volume, notes);
  for (const char* key : {"namespace", "name", "uid"})
    patch["spec"]["claimRef"][key] = At(notes.claim, "metadata", key);
  return patch;
}

}  // namespace stateguard
