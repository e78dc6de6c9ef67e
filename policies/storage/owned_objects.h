#pragma once

#include <vector>

#include "policies/model/edit.h"
#include "policies/storage/storage.h"

namespace stateguard {

// What a custom resource runs and stores, told by owner references and by its pack's labels.
class OwnedObjects {
 public:
  OwnedObjects(const Storage& storage, const Edit& edit) : storage_(storage), edit_(&edit) {}

  [[nodiscard]] Reading StatefulSets() const { return Own(StatefulSetType()); }
  // Its StatefulSets and Deployments.
  [[nodiscard]] std::vector<const Json*> Workloads() const;
  // Those of its workloads, too.
  [[nodiscard]] std::vector<const Json*> Pods() const;
  // Those that its workloads mount, too.
  [[nodiscard]] Reading Claims() const;

 private:
  [[nodiscard]] Reading Own(const ResourceType& type) const;
  [[nodiscard]] bool Owns(const Json& object, int depth = 0) const;

  Storage storage_;
  const Edit* edit_;
};

}  // namespace stateguard
