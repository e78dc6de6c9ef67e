#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <semaphore>
#include <tuple>

#include "server/kube/volume_index.h"

namespace stateguard {

// A key holds the type, the namespace, the name, the labels, the filter's name, whether metadata is enough, and whether
// managedFields are wanted.
using QueryKey =
    std::tuple<ResourceType, std::string, std::string, std::map<std::string, std::string>, std::string, bool, bool>;
QueryKey KeyOf(const Query& query);

struct Answer {
  std::vector<Json> objects{};
  std::optional<std::string> error{};
};
std::shared_ptr<const Answer> Ask(Cluster& cluster, const Query& query, Deadline deadline);

// Answers the lookups of concurrent reviews, so that a burst costs about as much as one review. It is thread-safe.
class SharedReads {
 public:
  explicit SharedReads(Cluster& cluster) : cluster_(&cluster), volumes_(cluster) {}

  [[nodiscard]] Cluster& cluster() const { return *cluster_; }
  // Reviews that want the same list share one. It always starts after they have asked, so it misses no earlier write.
  std::shared_ptr<const Answer> Read(const Query& query, Deadline deadline);

 private:
  struct Round {
    std::shared_ptr<const Answer> answer;
  };
  struct Rounds {
    std::shared_ptr<Round> running;
    std::shared_ptr<Round> next;
  };

  std::shared_ptr<const Answer> ReadByIndex(const Query& query, Deadline deadline);
  std::shared_ptr<const Answer> List(const Query& query, Deadline deadline);

  Cluster* cluster_;
  VolumeIndex volumes_;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::map<QueryKey, Rounds> lists_;
  // A page of 500 objects takes some 10 MB while it is read.
  std::counting_semaphore<> lists_of_cluster_{2};
};

}  // namespace stateguard
