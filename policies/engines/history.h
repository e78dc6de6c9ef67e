#pragma once

#include <vector>

#include "policies/engines/database.h"
#include "policies/storage/storage.h"

namespace stateguard {

// These functions work out what a StatefulSet or Deployment has run, from its status, revisions and pods.

// Reports whether the workload has a ready pod. A manifest has no status, and counts as ready.
bool IsReadyOrUnknown(const Json& workload);
// Reports whether the workload's status shows that every pod is ready and runs the current template.
bool HasSettled(const Json& workload);

// Returns the number of a ControllerRevision or a ReplicaSet. A later one has a higher number.
int64_t NumberOfRevision(const Json& revision);

// Returns the pod template of each of the workload's revisions, the latest first, each wrapped as a workload.
std::vector<Json> EarlierRevisions(const Storage& storage, std::string_view ns, const Json& workload);

// The version that wrote a database's files.
struct LastRun {
  VersionRange version;
  bool certain = true;
};
// `stored` must have a version. `wanted` is the version that the edit asks for.
LastRun VersionThatLastRan(const Storage& storage, const EngineTable& table, std::string_view ns,
                           const Database& stored, const VersionRange& wanted);

}  // namespace stateguard
