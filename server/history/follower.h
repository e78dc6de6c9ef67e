#pragma once

#include <map>
#include <thread>

#include "policies/load/catalog.h"
#include "server/history/pace.h"
#include "server/history/recorder.h"
#include "server/kube/event_writer.h"
#include "server/runtime/current.h"

namespace stateguard {

// Follows the Changes whose outcome is open or bad, and deletes old ones, on a thread of its own. All that it knows is
// in the Changes, so every replica does the same, and the one whose write comes first reports a failure.
class Follower {
 public:
  Follower(const Current<const Catalog>& catalog, Cluster& cluster, EventWriter& events, Metrics& metrics,
           const Recorder& recorder);

 private:
  // Returns how long to wait before the next round.
  std::chrono::milliseconds Round(const Catalog& catalog, const HistorySettings& settings, const std::stop_token& stop);
  // Returns when to look at it again.
  Deadline Follow(const Catalog& catalog, const Json& change, bool is_overtaken, const std::stop_token& stop);
  void Report(const Json& change);
  void Prune(const HistorySettings& settings, const std::stop_token& stop);

  Cluster* cluster_;
  EventWriter* events_;
  Metrics* metrics_;
  const Recorder* recorder_;
  // Only the thread uses these.
  Pace pace_;
  std::map<std::string, Deadline, std::less<>> next_looks_;
  Deadline next_prune_;
  size_t written_at_prune_ = 0;
  std::jthread thread_;
};

}  // namespace stateguard
