#pragma once

#include "policies/storage/storage.h"

namespace stateguard {

// The kinds by which Argo CD, Flux and K3s deploy. Deleting such a resource can delete all that it has applied.
const std::vector<ResourceType>& DeployerTypes();

// Returns the objects that the deployer's controller deletes along with that resource. Only kinds whose delete is
// judged are read. For an object of any other kind, the result is empty.
std::vector<const Json*> PrunedWith(const Storage& storage, const Json& resource);

// Says how to delete the resource and keep what it has applied.
std::string HowToDeleteAlone(const Json& resource);

}  // namespace stateguard
