#pragma once

#include "server/kube/event_writer.h"
#include "server/trash/trash_client.h"

namespace stateguard {

// What the trash holds, for the metrics and `status`.
struct TrashCensus {
  size_t volumes = 0;
  double bytes = 0;
  size_t overdue = 0;                 // These PVs still exist long after they should have been erased.
  std::vector<Json> local_volumes{};  // Each of these blocks one of a node's disks.
};
TrashCensus CountTrash(TrashClient& client, std::chrono::seconds keep_for);

// Returns an Event for each pending PVC that one of these kept PVs could serve.
std::vector<Event> EventsForWaitingClaims(TrashClient& client, const std::vector<Json>& local_volumes);

}  // namespace stateguard
