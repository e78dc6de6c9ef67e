#pragma once

#include "policies/admit/decision.h"
#include "policies/admit/parents.h"
#include "server/kube/event_writer.h"
#include "server/trash/keep.h"

namespace stateguard {

// The trash's part in a review, whoever sends it. It runs after the policies and amends their decision. It is
// thread-safe.
class TrashGate {
 public:
  TrashGate(SharedReads& reads, EventWriter& events, Metrics& metrics, const ModeMemory& modes,
            std::string own_namespace)
      : reads_(&reads),
        events_(&events),
        metrics_(&metrics),
        modes_(&modes),
        own_namespace_(std::move(own_namespace)) {}

  // Runs in the mutating phase, and stops a write to a PV from erasing a disk that the trash keeps.
  void GuardVolume(const Settings& settings, const Edit& edit, Deadline deadline, Decision& decision) const;
  // Runs in the validating phase, and keeps the PVs of the PVCs that the request deletes, or else refuses the request.
  void KeepVolumes(const Catalog& catalog, const Edit& edit, Clock::time_point arrival, Deadline deadline,
                   Decision& decision) const;

  // Runs in the validating phase, and keeps the version of a Secret that the request replaces or deletes.
  void KeepEarlierSecret(const Catalog& catalog, const Edit& edit, Deadline deadline, Decision& decision) const;

 private:
  void GuardNewVolume(const Edit& edit, Deadline deadline, Decision& decision) const;
  void Record(const Edit& edit, const Json& claim, const Kept& kept, bool refuses) const;
  [[nodiscard]] bool MustRefuse(const Settings& settings, const Json& claim, const Kept& kept) const;

  SharedReads* reads_;
  EventWriter* events_;
  Metrics* metrics_;
  const ModeMemory* modes_;
  std::string own_namespace_;
};

}  // namespace stateguard
