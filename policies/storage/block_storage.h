#pragma once

#include "policies/storage/storage.h"

namespace stateguard {

// These functions tell from a StorageClass what its PVs will be like. For a provisioner that they do not know, the
// answer is false, unless the StorageClass names an ext filesystem.

// Returns the StorageClass of a PVC or a volumeClaimTemplate, or null.
const Json& StorageClassFor(const Storage& storage, const Json& claim);

// Reports whether its PVs are disks on the network, which attach to one node at a time.
bool AttachesToOneNode(const Json& storage_class);

// Reports whether its PVs get an ext filesystem, whose root holds the directory lost+found.
bool MakesLostAndFound(const Json& storage_class);

}  // namespace stateguard
