#pragma once

#include "policies/model/edit.h"

namespace stateguard {

// A field of one of these kinds shows in what the object owns. Only their values are recorded, since any other may be
// a credential. A pool is a part of the spec with replicas and disks that comes or goes, and its value is its count.
enum class Dimension : uint8_t { kSize, kStorageClass, kCount, kImage, kCpu, kMemory, kPool };
inline constexpr std::array<std::string_view, 7> kDimensionNames = {"size", "storageClass", "count", "image",
                                                                    "cpu",  "memory",       "pool"};

// Returns each field of the spec that an update changes, as `path`, and with `is`, `old` and `new` if it has a
// Dimension. Those come first.
Json::array_t ChangedFields(const Edit& update);

// Returns the bytes or cores that a value stands for, or zero. Some operators write sizes as "100GiB".
double AmountIn(const Json& value);

}  // namespace stateguard
