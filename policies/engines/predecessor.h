#pragma once

#include <optional>
#include <string>

#include "policies/engines/engine.h"
#include "policies/storage/storage.h"

namespace stateguard {

// What last ran on the data that a new StatefulSet or Deployment is about to mount.
struct Predecessor {
  // This is the new workload with the pod template that last ran, so that the two can be compared as an update.
  Json workload;
  std::string evidence;  // This sentence names the PVC and what ran on it.
  // This is false if the template may never have started on the data, or may be of another application.
  bool certain = true;
};

// Returns `workload` with that pod spec and count. Its status says that they have rolled out, so that no rule looks for
// older revisions.
Json SettledOn(Json workload, Json pod, int64_t replicas);

// Returns nothing if the workload starts on new PVCs, or if nothing shows what ran on them.
std::optional<Predecessor> PredecessorOf(const Storage& storage, const EngineTable& table, std::string_view ns,
                                         const Json& workload);

}  // namespace stateguard
