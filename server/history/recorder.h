#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "policies/admit/decision.h"
#include "server/history/bounded_queue.h"
#include "server/history/pace.h"
#include "server/kube/cluster.h"
#include "server/runtime/metrics.h"

namespace stateguard {

// Writes Changes, off the path of the request. One thread turns each review into a small record, so that a burst does
// not fill the memory with whole objects, and another makes the API calls. It is thread-safe.
class Recorder {
 public:
  struct Request {
    std::shared_ptr<const Catalog> catalog;
    std::function<Edit()> read_edit;  // This returns the edit with its whole objects, and may throw.
    size_t bytes = 0;                 // `read_edit` holds this much memory.
    Decision decision;
    std::chrono::system_clock::time_point time;
  };

  // Changes of cluster-scoped objects go into `own_namespace`.
  Recorder(Cluster& cluster, Metrics& metrics, std::string own_namespace);

  // Never blocks. Drops the request, and counts that, if too many are waiting.
  void Offer(Request request);

  // Returns how many Changes it has created.
  [[nodiscard]] size_t written() const { return written_; }

 private:
  // The JSON is kept as text, which takes a tenth of the memory.
  struct Record {
    std::shared_ptr<const Catalog> catalog;
    std::string change{};   // This is empty if there is nothing to record.
    std::string stored{};   // This is the object as it was, or null.
    std::string attempt{};  // This is set for an operator's update of a StatefulSet.
    bool is_delete = false;
  };

  [[nodiscard]] std::optional<Record> Condense(const Request& request) const;
  // Each of these returns the number of API calls that it made beside its lookups.
  size_t Write(const Record& record, const Storage& storage);
  size_t Store(const Json& change);
  size_t RememberBeforeDelete(const Catalog& catalog, const Storage& storage, const Json& object);
  bool IsCrdInstalled();
  void Drop(const std::string& error);

  Cluster* cluster_;
  Metrics* metrics_;
  std::string own_namespace_;
  BoundedQueue<Request> requests_{size_t{8} << 20U};
  BoundedQueue<Record> records_{size_t{8} << 20U};
  std::atomic<size_t> written_ = 0;
  // Only the writing thread uses these three.
  Deadline next_look_for_crd_;
  std::optional<bool> has_crd_;
  Deadline next_error_line_;
  std::jthread condenser_;
  std::jthread writer_;
};

}  // namespace stateguard
