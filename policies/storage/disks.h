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
  const Json* volume;  // This is null if the PV is not known.
  Fate fate;
};
using Disks = std::vector<Disk>;

// Returns those of the PVCs that hold data. All must be in one namespace. If a PV cannot be read, its StorageClass
// supplies the reclaim policy.
Disks DisksOf(const Storage& storage, std::string_view ns, std::span<const Json* const> claims);
// Drops the disks that are retained or disposable.
Disks AtStake(Disks disks);

// Returns the PV of each PVC, in the same order. A PV that is not known is null.
std::vector<const Json*> VolumesOf(const Storage& storage, std::string_view ns, std::span<const Json* const> claims);
// The node that a PV is tied to, and the lookup of that node. A PV that several nodes can mount has no Pin.
struct Pin {
  std::string node;
  Reading reading;
};
std::optional<Pin> PinOf(ClusterReader& cluster, const Json& volume);

// Returns the size of a PVC or a PV, as it is written.
std::string SizeOf(const Json& claim_or_volume);
double BytesOf(const Json& claim_or_volume);

// Returns a text such as "data-db-0 (10Gi), data-db-1 (10Gi)". If it names only some disks, it adds the total size.
std::string NameDisks(const Disks& disks);
// Returns a sentence such as "At stake: data-db-0 (10Gi).", or "" if there are no disks.
std::string DescribeStake(const Disks& disks);

// Returns the PVs whose claimRef names one of these PVCs, but that are not bound.
Reading IdleVolumesOf(const Storage& storage, std::string_view ns, const std::vector<Json>& claims);

}  // namespace stateguard
