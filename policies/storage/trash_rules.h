#pragma once

#include <optional>
#include <string>

#include "policies/storage/trash_notes.h"

namespace stateguard {

// What the trash does, decided without a cluster or a clock.

// A delete that is admitted is stored well within this time, or never.
inline constexpr std::chrono::minutes kDeleteSettles(10);

// Whether `volume` is bound to that very PVC.
bool IsVolumeOf(const Json& volume, const Json& claim);

// Whether the PVC holds data and nobody has taken it out of the trash. That needs no read of its PV.
bool TrashWants(const Storage& storage, std::string_view ns, const Json& claim);
// Whether Kubernetes would erase data in `volume` once `claim` is gone, if it were not for the trash.
bool WouldBeErased(const Json& claim, const Json& volume);
// Whether the trash keeps `volume` when the delete of `claim` is admitted.
bool TrashKeeps(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);
// Whether the PV was provisioned empty within `minAge`. Such a one is kept only briefly, which bounds the cost of CI.
bool IsYoung(const Json& claim, const Json& volume, const TrashSettings& trash, Time now);
std::chrono::seconds TimeKept(std::chrono::seconds keep_for, bool young);

// Whether the PV is one of a node's fixed set of disks, and so is of no use to another PVC while it is kept.
bool IsPreProvisionedLocal(const Json& volume);
// Whether an operator that deletes this PVC needs its disk for the member that takes its place.
bool IsNeededByNextMember(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);

// Whether a restore has just put the PVC's volume into the trash, to take its place.
bool IsBeingDisplaced(const Json& claim, const Json& volume, Time now);

// The next step for a PV that has notes. Only kErase can lose data, and its caller must still make sure that nothing
// else refers to the disk.
struct Expiry {
  enum class Step : uint8_t { kKeep, kNoteRelease, kUnmark, kUnreserve, kErase };
  Step step = Step::kKeep;
  std::string state{};          // For people.
  std::optional<Time> until{};  // Set once the PV is released.
  // Its PVC is gone and nobody has touched it since, so `purge` may erase it early.
  bool is_abandoned = false;
  bool is_protected = false;
};
// `claim` is the reading of the PVC that the notes name. `keep_for` is today's setting, or zero where it is not known.
Expiry ExpiryOfVolume(const Json& volume, const Reading& claim, Time now, std::chrono::seconds keep_for = {});

// `stateguard trash restore -n NAMESPACE CLAIM`, and any flags.
std::string RestoreCommand(std::string_view ns, std::string_view claim, const std::vector<std::string>& flags = {});
// `stateguard trash purge --volume NAME`.
std::string PurgeCommand(std::string_view volume);

}  // namespace stateguard
