#pragma once

#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "server/kube/cluster.h"

namespace stateguard {

// Watches the PVs and indexes them by their claimRef, for which the API server has no field selector. The index holds
// only names, so a caller still reads the PVs themselves. It is thread-safe.
class VolumeIndex {
 public:
  explicit VolumeIndex(Cluster& cluster);

  // Returns the PVs whose claimRef is one of these NAMESPACE/NAMEs, or nothing while the watch is not open.
  [[nodiscard]] std::optional<std::set<std::string>> Find(const std::vector<std::string>& claims) const;
  [[nodiscard]] size_t size() const;

 private:
  void Follow(const std::stop_token& stop);
  bool List();
  bool Apply(const Json& event, std::string& version);
  void Note(const Json& volume, bool exists);

  Cluster* cluster_;
  mutable std::mutex mutex_;
  bool is_current_ = false;
  std::map<std::string, std::string> claim_of_volume_;
  std::set<std::pair<std::string, std::string>> by_claim_;
  std::jthread thread_;
};

}  // namespace stateguard
