#pragma once

#include <optional>
#include <string>

#include "policies/storage/storage.h"

namespace stateguard {

// The annotation that the trash writes on a PV that it keeps. This is a stored format, so later releases must read it.
struct TrashNotes {
  static constexpr int kVersion = 1;

  Json claim{};  // This holds the PVC's metadata and spec.
  std::string user{};
  Time deleted{};
  std::chrono::seconds keep_for{};
  std::string policy{};  // This is the reclaim policy that the PV had before.
  // This is when `expire` first found the PV released. It is needed where Kubernetes sets no lastPhaseTransitionTime.
  std::optional<Time> released{};
  // This is the NAMESPACE/NAME of the PVC that a restore is creating.
  std::string restoring{};
  // A restore has deleted the PVC to take its place.
  bool displaced = false;
  // This holds the labels and annotations of the PVC's namespace.
  Json ns{};
  // The uid ensures that a copy of this annotation on another PV never makes that PV expire.
  std::string volume_uid{};
  bool young = false;
  // The PVC was protected, or the cluster did not say whether it was.
  bool was_protected = false;
  // Some labels or annotations did not fit.
  bool trimmed = false;

  // `ns` may be null. The result is small enough to fit beside the PV's own annotations.
  static TrashNotes For(const Json& claim, const Json& volume, const Json& ns);
};

inline std::string_view ReclaimPolicyOf(const Json& volume) {
  return Text(At(volume, "spec", "persistentVolumeReclaimPolicy"));
}
inline std::string_view PhaseOf(const Json& object) { return Text(At(object, "status", "phase")); }
// Kubernetes writes these annotations on a PVC when it binds it, so a new PVC must not have them.
bool IsAnnotationOfBinder(std::string_view key);
// These return the NAMESPACE/NAME of a PVC, and of the PVC in a PV's claimRef.
std::string NamespacedNameOf(const Json& claim);
std::string ClaimRefOf(const Json& volume);

bool HasTrashNotes(const Json& volume);
// Returns nothing if the annotation is missing, damaged, or of a later version.
std::optional<TrashNotes> ReadTrashNotes(const Json& volume);
// Returns the PVC that the annotation records, or else a stub built from the PV's claimRef.
Json DeletedClaimOf(const Json& volume);
// Reports whether the PV is still retained for the PVC that the annotation records.
bool AreCurrent(const TrashNotes& notes, const Json& volume);

// Returns the PV's reclaim policy, or the one that it had before the trash retained it for this PVC.
std::string OwnPolicyOf(const Json& volume, const Json& claim);

// The next three return merge patches that fail if the PV has changed since it was read. This one sets Retain and
// writes the annotation.
Json KeepingPatch(const Json& volume, const TrashNotes& notes);
// This patch restores the PV's own reclaim policy and removes the annotation.
Json GivingBackPatch(const Json& volume, const TrashNotes& notes);
// This patch reverts a restore that has bound nothing, so that the PV is released again.
Json UnreservingPatch(const Json& volume, TrashNotes notes);

}  // namespace stateguard
