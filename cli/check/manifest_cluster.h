#pragma once

#include <memory>

#include "policies/model/edit.h"
#include "policies/model/object_store.h"

namespace stateguard {

// What lookups see while two sets of manifests are compared. Manifests come first where they know better than
// the cluster: a StorageClass or a namespace that is applied along with the edit, and which workloads the change
// leaves.
class ManifestCluster {
 public:
  void AddOld(const Json& object);
  void AddNew(const Json& object);

  // `cluster` may be a NoCluster. The reader is valid for as long as both are.
  [[nodiscard]] std::unique_ptr<ClusterReader> ReaderFor(const Edit& edit, ClusterReader& cluster);

 private:
  class Reader;

  ObjectStore dumped_;  // Old objects that came from a cluster.
  ObjectStore old_;     // With the PVCs that its StatefulSets imply.
  ObjectStore new_;
};

inline bool CameFromCluster(const Json& object) { return !UidOf(object).empty(); }

}  // namespace stateguard
