#pragma once

#include <vector>

#include "policies/model/edit.h"
#include "policies/storage/storage.h"

namespace stateguard {

// Finds the workloads, pods and PVCs of a custom resource, by ownerReferences and by its pack's labels.
class OwnedObjects {
 public:
  OwnedObjects(const Storage& storage, const Edit& edit) : storage_(storage), edit_(&edit) {}

  [[nodiscard]] Reading StatefulSets() const { return Own(StatefulSetType()); }
  // Returns the resource's StatefulSets and Deployments.
  [[nodiscard]] std::vector<const Json*> Workloads() const;
  // The result includes the pods of the resource's workloads.
  [[nodiscard]] std::vector<const Json*> Pods() const;
  // The result includes the PVCs that the resource's workloads mount.
  [[nodiscard]] Reading Claims() const;

 private:
  [[nodiscard]] Reading Own(const ResourceType& type) const;
  [[nodiscard]] bool Owns(const Json& object, int depth = 0) const;

  Storage storage_;
  const Edit* edit_;
};

}  // namespace stateguard
