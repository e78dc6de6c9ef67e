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

// Does the trash's reads and writes. Nothing is cached, and each call throws std::runtime_error if the API server
// fails.
class TrashClient {
 public:
  explicit TrashClient(Cluster& cluster, Deadline deadline = Deadline::max())
      : cluster_(&cluster), deadline_(deadline) {}

  [[nodiscard]] Cluster& cluster() const { return *cluster_; }

  // Returns null if there is no such object.
  Json Get(const ResourceType& type, std::string_view ns, std::string_view name);
  std::vector<Json> List(const Query& query);
  // Visits the objects one by one, for a list that is too large to hold.
  void ForEach(const ResourceType& type, const std::function<void(const Json&)>& visit);

  // Returns false if the object has changed or is gone, or if the object of a POST already exists.
  bool Write(ApiWrite request);
  bool PatchVolume(const Json& volume, Json patch, bool dry_run = false);

  // Returns every PV that has the trash's annotation, readable or not, and whose PVC was in `ns`. An empty `ns` means
  // any namespace.
  std::vector<Json> Marked(std::string_view ns = "");
  // Returns the API server's time, which any read reveals. This machine's clock may be days off.
  [[nodiscard]] Time ServerTime() const;
  // Reads the PV's PVC afresh, and returns the next step for the PV.
  Expiry ExpiryOf(const Json& volume, std::chrono::seconds keep_for);

 private:
  [[nodiscard]] Deadline NextDeadline() const;

  Cluster* cluster_;
  Deadline deadline_;
};

}  // namespace stateguard
