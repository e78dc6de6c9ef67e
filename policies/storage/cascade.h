#pragma once

#include <map>
#include <string>
#include <vector>

#include "policies/model/edit.h"
#include "policies/storage/storage.h"

namespace stateguard {

// These functions work out what is deleted along with an object.

// Returns the PVCs that Kubernetes deletes: the PVC itself, all PVCs of a namespace, or those that an object owns,
// directly or through its StatefulSets and other dependents.
std::vector<const Json*> ClaimsGoingWith(const Storage& storage, const Edit& deletion);

// Returns the PVCs in the object's namespace whose labels, as its pack defines them, name the object.
std::vector<const Json*> ClaimsLabelledFor(const Storage& storage, const Edit& edit);

// Returns the VolumeSnapshots that are deleted too, and whose stored content is erased with them.
std::vector<const Json*> SnapshotsErasedWith(const Storage& storage, const Edit& deletion);

// The custom resources of one CRD in one namespace that own PVCs.
struct ResourcesWithClaims {
  std::vector<std::string> resources;
  std::vector<const Json*> claims;
};
// Returns them by namespace. They are found through PVCs and StatefulSets, since stateguard may not read every kind.
std::map<std::string, ResourcesWithClaims> ResourcesOfDefinition(const Storage& storage, const Json& definition);

}  // namespace stateguard
