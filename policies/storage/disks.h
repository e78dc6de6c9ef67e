#pragma once

#include <span>
#include <string>
#include <vector>

#include "policies/storage/storage.h"

namespace stateguard {

// What becomes of a PVC's data when the PVC is deleted.
// kUnknown is for a PV that was not read, and that the trash may keep.
enum class Fate : uint8_t { kRetained, kDisposable, kTrashed, kUnknown, kErased };

// A PVC that holds data.
struct Disk {
  const Json* claim;
  const Json* volume;  // Null where it is not known.
  Fate fate;
};
using Disks = std::vector<Disk>;

// Those of some PVCs of one namespace that hold data. Where a volume cannot be read, its StorageClass stands in for it.
Disks DisksOf(const Storage& storage, std::string_view ns, std::span<const Json* const> claims);
// Without those that are retained or disposable.
Disks AtStake(Disks disks);

// The PV of each of the PVCs, in their order. It is null where it is not known.
std::vector<const Json*> VolumesOf(const Storage& storage, std::string_view ns, std::span<const Json* const> claims);
// The node that a PV is tied to, and whether that exists. Empty for a PV that several nodes can mount.
struct Pin {
  std::string node;
  Reading reading;
};
std::optional<Pin> PinOf(ClusterReader& cluster, const Json& volume);

// The size of a PVC or a volume, as it is written.
std::string SizeOf(const Json& claim_or_volume);
double BytesOf(const Json& claim_or_volume);

// "data-db-0 (10Gi), data-db-1 (10Gi)", and the total where it names only some.
std::string NameDisks(const Disks& disks);
// "At stake: data-db-0 (10Gi).", or nothing for no disks.
std::string DescribeStake(const Disks& disks);

// The volumes that are for PVCs of that namespace and that no PVC is bound to. This reads a list of all volumes.
Reading IdleVolumesOf(const Storage& storage, std::string_view ns);

}  // namespace stateguard
