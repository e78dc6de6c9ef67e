#pragma once

#include <vector>

#include "policies/engines/database.h"
#include "policies/storage/storage.h"

namespace stateguard {

// What a StatefulSet or Deployment has run, from its status, revisions and pods.

// Whether a pod of it is ready. A manifest, which has no status, stands for one that is.
bool IsReadyOrUnknown(const Json& workload);
// Whether its status shows every pod ready, on its present template.
bool HasSettled(const Json& workload);

// Returns the number of a ControllerRevision or a ReplicaSet. A later one has a higher number.
int64_t NumberOfRevision(const Json& revision);

// Its earlier pod templates, the latest first, each as a workload.
std::vector<Json> EarlierRevisions(const Storage& storage, std::string_view ns, const Json& workload);

// The version that wrote a database's files.
struct LastRun {
  VersionRange version;
  bool certain = true;
};
// `stored` has a version. `wanted` is the one that an edit asks for.
LastRun VersionThatLastRan(const Storage& storage, const EngineTable& table, std::string_view ns,
                           const Database& stored, const VersionRange& wanted);

}  // namespace stateguard
