#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "policies/storage/trash_rules.h"
#include "server/kube/cluster.h"

namespace stateguard {

// The API server has refused a write, and would refuse it again.
class WriteRefused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The trash's reads and writes. Each read is a fresh one, and each throws std::runtime_error if the cluster fails.
class TrashClient {
 public:
  explicit TrashClient(Cluster& cluster, Deadline deadline = Deadline::max())
      : cluster_(&cluster), deadline_(deadline) {}

  [[nodiscard]] Cluster& cluster() const { return *cluster_; }

  // Null if there is none.
  Json Get(const ResourceType& type, std::string_view ns, std::string_view name);
  std::vector<Json> List(const Query& query);
  // For a list that is too large to hold.
  void ForEach(const ResourceType& type, const std::function<void(const Json&)>& visit);

  // False if the object has changed, is gone, or for a POST exists.
  bool Write(Change change);
  bool PatchVolume(const Json& volume, Json patch, bool dry_run = false);

  // Every PV that has notes, readable or not, whose PVC was in that namespace or, for "", in any.
  std::vector<Json> Marked(std::string_view ns = "");
  // By the API server's clock, which any read tells. This machine's may be days off.
  [[nodiscard]] Time ServerTime() const;
  // With its PVC read just now.
  Expiry ExpiryOf(const Json& volume, std::chrono::seconds keep_for);

 private:
  [[nodiscard]] Deadline NextDeadline() const;

  Cluster* cluster_;
  Deadline deadline_;
};

}  // namespace stateguard
