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
  TrashGate(Cluster& cluster, EventWriter& events, Metrics& metrics, const ModeMemory& modes)
      : cluster_(&cluster), events_(&events), metrics_(&metrics), modes_(&modes) {}

  // Runs in the mutating phase, and stops a write to a PV from erasing a disk that the trash keeps.
  void GuardVolume(const Settings& settings, const Edit& edit, Deadline deadline, Decision& decision) const;
  // Runs in the validating phase, and keeps the PVs of the PVCs that the request deletes, or else refuses the request.
  void KeepVolumes(const Catalog& catalog, const Edit& edit, Deadline deadline, Decision& decision) const;

 private:
  void GuardNewVolume(const Edit& edit, Deadline deadline, Decision& decision) const;
  void Record(const Edit& edit, const Json& claim, const Kept& kept, bool refuses) const;
  [[nodiscard]] bool MustRefuse(const Settings& settings, const Json& claim, const Kept& kept) const;

  Cluster* cluster_;
  EventWriter* events_;
  Metrics* metrics_;
  const ModeMemory* modes_;
};

}  // namespace stateguard
