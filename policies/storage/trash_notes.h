#pragma once

#include <optional>
#include <string>

#include "policies/storage/storage.h"

namespace stateguard {

// What the trash writes on a volume that it keeps. This is a stored format: later releases must read it.
struct TrashNotes {
  static constexpr int kVersion = 1;

  Json claim{};  // Its metadata and spec.
  std::string user{};
  Time deleted{};
  std::chrono::seconds keep_for{};
  std::string policy{};  // The reclaim policy that the volume had.
  // When `expire` first found it released, on a Kubernetes that does not say.
  std::optional<Time> released{};
  // NAMESPACE/NAME of the PVC that a restore is making.
  std::string restoring{};
  // A restore has deleted the PVC to take its place.
  bool displaced = false;
  // The labels and annotations of the PVC's namespace.
  Json ns{};
  // With it, a copy of these notes on another PV never expires.
  std::string volume_uid{};
  bool young = false;
  // The PVC was protected, or the cluster did not say whether it was.
  bool was_protected = false;
  // Some labels or annotations did not fit.
  bool trimmed = false;

  // `ns` may be null. The notes are small enough to fit beside the PV's own annotations.
  static TrashNotes For(const Json& claim, const Json& volume, const Json& ns);
};

inline std::string_view ReclaimPolicyOf(const Json& volume) {
  return Text(At(volume, "spec", "persistentVolumeReclaimPolicy"));
}
inline std::string_view PhaseOf(const Json& object) { return Text(At(object, "status", "phase")); }
// NAMESPACE/NAME of a PVC, or of the one that a volume is for.
std::string PlaceOf(const Json& claim);
std::string ClaimPlaceOf(const Json& volume);

bool HasTrashNotes(const Json& volume);
// Empty if there are none, or they are damaged, or of a later version.
std::optional<TrashNotes> ReadTrashNotes(const Json& volume);
// The PVC of its notes, or else as much of one as its claimRef tells.
Json DeletedClaimOf(const Json& volume);
// Whether the volume is still the one of the PVC that the notes are about.
bool AreCurrent(const TrashNotes& notes, const Json& volume);

// The policy that the PV has, or had before the trash retained it for this PVC.
std::string OwnPolicyOf(const Json& volume, const Json& claim);

// Merge patches, which fail if the volume has changed since it was read. One retains it under these notes.
Json KeepingPatch(const Json& volume, const TrashNotes& notes);
// The next gives it its policy back, and removes them.
Json GivingBackPatch(const Json& volume, const TrashNotes& notes);
// This one takes back a restore that has bound nothing, so that the PV is released again.
Json UnreservingPatch(const Json& volume, TrashNotes notes);

}  // namespace stateguard
