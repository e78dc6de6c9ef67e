#pragma once

#include "policies/admit/evaluate.h"
#include "policies/values/text.h"

namespace stateguard {

// Counts the reads that the cluster did not answer, and records the first as a Gap of `policy`.
class GapRecorder final : public ClusterReader {
 public:
  GapRecorder(ClusterReader& cluster, std::string_view policy, std::vector<Gap>& gaps)
      : cluster_(&cluster), policy_(policy), gaps_(&gaps) {}

  Reading Read(const Query& query) override {
    Reading reading = cluster_->Read(query);
    if (query.may_fail) return reading;
    if (reading.unavailable()) ++failures_;
    if (reading.found() || reading.absent() || recorded_) return reading;
    recorded_ = true;
    gaps_->push_back({std::string(policy_),
                      query.name == "*" ? query.type.kind : Concat(query.type.kind, " ", query.name), reading.error});
    return reading;
  }

  std::optional<Version> ServerVersion() override { return cluster_->ServerVersion(); }

  [[nodiscard]] size_t failures() const { return failures_; }

 private:
  ClusterReader* cluster_;
  std::string_view policy_;
  std::vector<Gap>* gaps_;
  bool recorded_ = false;
  size_t failures_ = 0;
};

}  // namespace stateguard
