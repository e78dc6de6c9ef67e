#pragma once

#include <string>
#include <vector>

#include "policies/document/pairing.h"

namespace stateguard {

// A field that looks like the size or the StorageClass of a disk.
struct DiskField {
  Pair pair;
  bool is_size = true;
  // The whole disk comes or goes, and not only this field of it.
  bool with_its_disk = false;
  // The class that the new side names nearest to it, or null.
  const Json* named_class = &Null();
};

// Those that differ, in the pools and components that exist on both sides.
std::vector<DiskField> ChangedDiskFields(const Pair& spec);

// How many disk sizes there are at or beneath a place.
size_t CountDisks(const Json& value);

}  // namespace stateguard
