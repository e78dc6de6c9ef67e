#pragma once

#include <string>
#include <vector>

#include "policies/document/pairing.h"

namespace stateguard {

// A field that looks like the size or the StorageClass of a disk.
struct DiskField {
  Pair pair;
  bool is_size = true;
  // The edit adds or removes the whole disk, and not only this field of it.
  bool with_its_disk = false;
  // This is the nearest StorageClass that the new object names, or null.
  const Json* named_class = &Null();
};

// Returns the disk fields that differ, in the pools and components that exist on both sides.
std::vector<DiskField> ChangedDiskFields(const Pair& spec);

// Returns every disk size on the new side, changed or not.
std::vector<DiskField> DiskSizesIn(const Pair& place);

// Counts the disk sizes at or beneath `value`.
size_t CountDisks(const Json& value);

}  // namespace stateguard
