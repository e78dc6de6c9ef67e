#pragma once

#include <optional>
#include <string>

#include "policies/storage/trash_notes.h"

namespace stateguard {

// What the trash does, decided without a cluster or a clock.

// A delete that is admitted is stored well within this time, or never.
inline constexpr std::chrono::minutes kDeleteSettles(10);

// The policy that the volume has, or had before the trash retained it for this claim.
std::string OwnPolicyOf(const Json& volume, const Json& claim);

// Whether the trash keeps `volume` when the delete of `claim` is admitted.
bool TrashKeeps(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);
// Whether the PV was provisioned empty within `minAge`. Such a one is kept only briefly, which bounds the cost of CI.
bool IsYoung(const Json& claim, const Json& volume, const TrashSettings& trash, Time now);
std::chrono::seconds TimeKept(std::chrono::seconds keep_for, bool young);

// Whether a restore has just put the claim's volume into the trash, to take its place.
bool IsBeingDisplaced(const Json& claim, const Json& volume, Time now);

// The next step for a volume that has notes. Only kErase can lose data.
struct Expiry {
  enum class Step : uint8_t { kKeep, kNoteRelease, kUnmark, kErase };
  Step step = Step::kKeep;
  std::string state{};          // For people.
  std::optional<Time> until{};  // Set once the volume is released.
};
// `claim` is the reading of the claim that the notes name.
Expiry ExpiryOfVolume(const Json& volume, const Reading& claim, Time now);

// `stateguard trash restore -n NAMESPACE CLAIM`, and any flags.
std::string RestoreCommand(std::string_view ns, std::string_view claim, const std::vector<std::string>& flags = {});

}  // namespace stateguard
