#pragma once

#include <map>
#include <string>
#include <vector>

#include "policies/model/edit.h"
#include "policies/storage/storage.h"

namespace stateguard {

// What goes with an object when it is deleted.

// The PVCs that Kubernetes deletes: the PVC itself, all of a namespace, or those that an object owns, directly or
// through its StatefulSets and other dependents.
std::vector<const Json*> ClaimsGoingWith(const Storage& storage, const Edit& deletion);

// The PVCs in the object's namespace that have its pack's labels for it.
std::vector<const Json*> ClaimsLabelledFor(const Storage& storage, const Edit& edit);

// The snapshots that go, and whose stored content is erased with them.
std::vector<const Json*> SnapshotsErasedWith(const Storage& storage, const Edit& deletion);

// The resources of one CustomResourceDefinition in one namespace that own volumes.
struct ResourcesWithClaims {
  std::vector<std::string> resources;
  std::vector<const Json*> claims;
};
// By namespace. They are found from PVCs and StatefulSets, since stateguard may not read every kind.
std::map<std::string, ResourcesWithClaims> ResourcesOfDefinition(const Storage& storage, const Json& definition);

}  // namespace stateguard
