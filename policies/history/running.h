#pragma once

#include "policies/storage/storage.h"

namespace stateguard {

// What runs for one object: the object itself if it is a workload, or else what it owns.
struct Running {
  std::vector<const Json*> workloads{};
  std::vector<const Json*> pods{};
  std::vector<const Json*> claims{};  // These are the PVCs that its pods mount or are about to.
  int64_t wanted = 0;                 // This many pods should be ready.
  int64_t ready = 0;
};
Running RunningFor(const Storage& storage, const Json& object);

// Returns the names of the Services that select one of these pods.
std::vector<std::string> ServicesSelecting(const Storage& storage, std::string_view ns,
                                           const std::vector<const Json*>& pods);

}  // namespace stateguard
