#pragma once

#include <memory>

#include "policies/model/edit.h"
#include "policies/model/object_store.h"

namespace stateguard {

// What lookups see while two sets of manifests are compared. The manifests win where they know better than the cluster:
// for a StorageClass or a namespace that is applied along with the edit, and for the workloads that remain after the
// change.
class ManifestCluster {
 public:
  // `declared` has the StorageClasses and PVs of the whole repository, and must outlive this object.
  explicit ManifestCluster(ObjectStore& declared) : declared_(&declared) {}

  void AddOld(const Json& object);
  void AddNew(const Json& object);

  // Returns a PVC of the old side with the name of the PV that is reserved for it, if there is one.
  [[nodiscard]] Json Bound(Json claim);
  // Reports whether a PV is retained, and no PVC of the new side uses it.
  [[nodiscard]] bool IsRetainedAndFree(const Json& volume);

  // `cluster` may be a NoCluster. The reader is valid for as long as this object, `edit` and `cluster` are.
  [[nodiscard]] std::unique_ptr<ClusterReader> ReaderFor(const Edit& edit, ClusterReader& cluster);

 private:
  class Reader;

  ObjectStore* declared_;
  ObjectStore dumped_;  // These are the old objects that came from a cluster.
  ObjectStore old_;     // This includes the PVCs that the old StatefulSets imply.
  ObjectStore new_;
};

// Gives a PV the reclaim policy that the API server would. Any other object stays as it is.
Json WithDefaults(Json object);

inline bool CameFromCluster(const Json& object) { return !UidOf(object).empty(); }

}  // namespace stateguard
