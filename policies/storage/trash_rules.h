#pragma once

#include <optional>
#include <string>

#include "policies/storage/trash_notes.h"

namespace stateguard {

// These functions decide what the trash does. They write nothing, and take the cluster and the time as arguments.

// An admitted delete is either stored well within this time or never stored.
inline constexpr std::chrono::minutes kDeleteSettles(10);

// Reports whether `volume` is bound to this very PVC.
bool IsVolumeOf(const Json& volume, const Json& claim);

// Reports whether the PVC holds data and nobody has opted it out of the trash. This does not read its PV.
bool TrashWants(const Storage& storage, std::string_view ns, const Json& claim);
// Reports whether, without the trash, Kubernetes would erase data in `volume` once `claim` is gone.
bool WouldBeErased(const Json& claim, const Json& volume);
// Reports whether the trash keeps `volume` when the delete of `claim` is admitted.
bool TrashKeeps(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);
// Reports whether the PV was provisioned empty within `minAge`. Such a PV is kept only briefly, which limits what the
// short-lived PVCs of CI jobs cost.
bool IsYoung(const Json& claim, const Json& volume, const TrashSettings& trash, Time now);
std::chrono::seconds TimeKept(std::chrono::seconds keep_for, bool young);

// Reports whether the PV is one of a node's fixed set of disks, which no other PVC can use while the trash keeps it.
bool IsPreProvisionedLocal(const Json& volume);
// Reports whether an operator that deletes this PVC needs its disk for the replacement member.
bool IsNeededByNextMember(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);

// Reports whether a restore has just put the PVC's PV into the trash, in order to replace the PVC.
bool IsBeingDisplaced(const Json& claim, const Json& volume, Time now);

// The next step for a PV that has the trash's annotation. Only kErase can lose data, and the caller must still make
// sure that nothing else refers to the disk.
struct Expiry {
  enum class Step : uint8_t { kKeep, kNoteRelease, kUnmark, kUnreserve, kErase };
  Step step = Step::kKeep;
  std::string state{};          // This describes the state to the user.
  std::optional<Time> until{};  // This is set once the PV is released.
  // The PVC is gone and nobody has touched the PV since, so `purge` may erase it early.
  bool is_abandoned = false;
  bool is_protected = false;
};
// `claim` is the lookup of the PVC that the annotation names. `keep_for` is the current setting, or zero if that is not
// known.
Expiry ExpiryOfVolume(const Json& volume, const Reading& claim, Time now, std::chrono::seconds keep_for = {});

// Returns `stateguard trash restore -n NAMESPACE PVC`, followed by the flags.
std::string RestoreCommand(std::string_view ns, std::string_view claim, const std::vector<std::string>& flags = {});
// Returns `stateguard trash purge --volume NAME`.
std::string PurgeCommand(std::string_view volume);

}  // namespace stateguard
