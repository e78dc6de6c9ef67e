#include "server/trash/census.h"

#include "policies/storage/claims.h"
#include "policies/storage/disks.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {

TrashCensus CountTrash(TrashClient& client, std::chrono::seconds keep_for) {
  constexpr std::chrono::hours kGrace(2);
  TrashCensus census;
  for (Json& volume : client.Marked()) {
    ++census.volumes;
    census.bytes += BytesOf(volume);
    if (PhaseOf(volume) != "Released") continue;
    // A released PV has no PVC, so there is none to read.
    if (ExpiryOfVolume(volume, {}, client.ServerTime() - kGrace, keep_for).step == Expiry::Step::kErase)
      ++census.overdue;
    if (IsPreProvisionedLocal(volume)) census.local_volumes.push_back(std::move(volume));
  }
  return census;
}

std::vector<Event> EventsForWaitingClaims(TrashClient& client, const std::vector<Json>& local_volumes) {
  std::vector<Event> events;
  if (local_volumes.empty()) return events;
  client.ForEach(ClaimType(), [&](const Json& claim) {
    if (PhaseOf(claim) != "Pending" || !Text(At(claim, "spec", "volumeName")).empty()) return;
    const Json* best = nullptr;
    for (const Json& volume : local_volumes) {
      const bool fits = Text(ClassOf(claim)) == Text(At(volume, "spec", "storageClassName")) &&
                        !std::is_gt(CompareSizes(RequestOf(claim), At(volume, "spec", "capacity", "storage")));
      if (fits && (best == nullptr || ClaimRefOf(volume) == NamespacedNameOf(claim))) best = &volume;
    }
    if (best == nullptr) return;
    Json involved = ReferenceTo(claim);
    involved["uid"] = UidOf(claim);
    events.push_back(
        {std::move(involved), "VolumeInTrash",
         Concat("This PVC may be waiting for the local PV ", NameOf(*best), ", which the trash keeps with the ",
                "data of a deleted PVC. To erase that data and free the disk, run ",
                AsCode(PurgeCommand(NameOf(*best))), ".")});
  });
  return events;
}

}  // namespace stateguard
