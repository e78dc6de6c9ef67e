#pragma once

#include <map>

#include "server/kube/shared_reads.h"

namespace stateguard {

// The lookups of one decision. Each is a live read, made once, and a list also answers for the names in it.
class LiveReader final : public ClusterReader {
 public:
  // All reads end within `freshness` of the first answer, so that no decision is based on older data.
  LiveReader(Cluster& cluster, Deadline deadline, Clock::duration freshness)
      : cluster_(&cluster), deadline_(deadline), freshness_(freshness) {}
  LiveReader(SharedReads& shared, Clock::time_point arrival, Deadline deadline, Clock::duration freshness)
      : cluster_(&shared.cluster()), shared_(&shared), arrival_(arrival), deadline_(deadline), freshness_(freshness) {}

  Reading Read(const Query& query) override;
  std::optional<Version> ServerVersion() override { return cluster_->ServerVersion(deadline_); }

  [[nodiscard]] size_t reads() const { return readings_.size(); }
  [[nodiscard]] size_t failures() const { return failures_; }

 private:
  bool MayHaveGroup(const std::string& group);
  [[nodiscard]] std::shared_ptr<const Fetched> AnswerTo(const Query& query) const;
  const Reading& Keep(const Query& query, std::shared_ptr<const Fetched> answer);
  const Reading& Fetch(const Query& query);
  void FetchSideBySide(const std::vector<Query>& queries);
  // Returns nothing if there are so many matches that listing the whole objects is faster.
  std::optional<Reading> FetchFewMatches(const Query& query);

  Cluster* cluster_;
  SharedReads* shared_ = nullptr;
  Clock::time_point arrival_;
  Deadline deadline_;
  Clock::duration freshness_;
  std::map<QueryKey, Reading> readings_;
  std::vector<std::shared_ptr<const Fetched>> answers_;
  std::optional<ApiReply> groups_;
  size_t failures_ = 0;
};

}  // namespace stateguard
