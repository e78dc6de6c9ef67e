#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <semaphore>
#include <tuple>

#include "server/kube/volume_index.h"

namespace stateguard {

// A key holds the type, the namespace, the name, the labels, the filter's name, whether metadata is enough, whether
// managedFields are wanted, and the PVCs.
using QueryKey = std::tuple<ResourceType, std::string, std::string, std::map<std::string, std::string>, std::string,
                            bool, bool, std::vector<std::string>>;
QueryKey KeyOf(const Query& query);

struct Fetched {
  std::vector<Json> objects{};
  std::optional<std::string> error{};
};
std::shared_ptr<const Fetched> Ask(Cluster& cluster, const Query& query, Deadline deadline);

// Answers the lookups of concurrent reviews, so that a burst costs about as much as one review. It is thread-safe.
class SharedReads {
 public:
  explicit SharedReads(Cluster& cluster) : cluster_(&cluster), volumes_(cluster) {}

  [[nodiscard]] Cluster& cluster() const { return *cluster_; }
  // Reviews that want the same list share one. It always starts after their `arrival`, so it misses no earlier write. A
  // query with `claims` may get the names of its PVs from the VolumeIndex instead, which can lag behind.
  std::shared_ptr<const Fetched> Read(const Query& query, Clock::time_point arrival, Deadline deadline);

 private:
  // The state of one list. Its answer lives only for as long as some review uses it.
  struct SharedList {
    bool is_running = false;
    Clock::time_point started{};
    std::weak_ptr<const Fetched> answer{};
    // This keeps the answer alive until those who wait for it have woken up.
    std::shared_ptr<const Fetched> held{};
    size_t waiting = 0;
  };

  std::shared_ptr<const Fetched> ReadByIndex(const Query& query, Deadline deadline);
  std::shared_ptr<const Fetched> List(const Query& query, Deadline deadline);

  Cluster* cluster_;
  VolumeIndex volumes_;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::map<QueryKey, SharedList> lists_;
  // A page of 500 objects takes some 10 MB while it is read.
  std::counting_semaphore<> lists_of_cluster_{2};
};

}  // namespace stateguard
