#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "policies/admit/decision.h"
#include "policies/model/object_store.h"

namespace stateguard {

// What is wrong with one object as it stands. Modes and overrides are about edits, and play no part.
Decision ScanObject(const Catalog& catalog, const Json& object, ClusterReader& cluster, Time now);

// The kinds that a scan has to read.
std::set<ResourceType> TypesToScan(const Catalog& catalog);

// Keeps only what a scan reads, so that a large cluster fits in memory. Null for an object that is of no interest.
Json SlimForScan(const Catalog& catalog, const Json& object);

struct ScanReport {
  size_t objects = 0;
  // Custom resources that own StatefulSets and have no pack, with the number that each kind owns.
  std::map<ResourceType, size_t> unguarded;
};

// With a namespace, only its objects and the volumes that it PVCs.
ScanReport Scan(const Catalog& catalog, ObjectStore& cluster, const std::string& ns, Time now,
                const std::function<void(const Decision&)>& sink);

}  // namespace stateguard
