#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "server/kube/cluster.h"

namespace stateguard {

// The lookups of one decision. Each is a live read, made once, and a list also answers for the names in it.
class LiveReader final : public ClusterReader {
 public:
  // All reads end within `freshness` of the first answer, so that no decision is based on older data.
  LiveReader(Cluster& cluster, Deadline deadline, Clock::duration freshness)
      : cluster_(&cluster), deadline_(deadline), freshness_(freshness) {}

  Reading Read(const Query& query) override;
  std::optional<Version> ServerVersion() override { return cluster_->ServerVersion(deadline_); }

  [[nodiscard]] size_t reads() const { return readings_.size(); }
  [[nodiscard]] size_t failures() const { return failures_; }

 private:
  // A key holds the type, the namespace, the name, the labels, the filter's name, and whether metadata is enough.
  using Key = std::tuple<ResourceType, std::string, std::string, std::map<std::string, std::string>, std::string, bool>;

  struct Answer {
    std::vector<Json> objects;
    std::optional<std::string> error;
  };

  static Key KeyOf(const Query& query);
  bool MayHaveGroup(const std::string& group);
  [[nodiscard]] Answer Ask(const Query& query) const;
  const Reading& Keep(const Query& query, Answer answer);
  const Reading& Fetch(const Query& query);
  void FetchSideBySide(const std::vector<Query>& queries);
  // Returns nothing if there are so many matches that listing the whole objects is faster.
  std::optional<Reading> FetchFewMatches(const Query& query);

  Cluster* cluster_;
  Deadline deadline_;
  Clock::duration freshness_;
  std::map<Key, Reading> readings_;
  std::deque<Json> objects_;
  std::optional<ApiReply> groups_;
  size_t failures_ = 0;
};

}  // namespace stateguard
