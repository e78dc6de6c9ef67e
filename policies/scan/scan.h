#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "policies/admit/decision.h"
#include "policies/model/object_store.h"

namespace stateguard {

// Finds what is wrong with one object as it stands. Modes and overrides are about edits, and play no part.
Decision ScanObject(const Catalog& catalog, const Json& object, ClusterReader& cluster, Time now);

// Returns the kinds that a scan has to read.
std::set<ResourceType> TypesToScan(const Catalog& catalog);

// Keeps only the fields that a scan reads, so that a large cluster fits in memory. Returns null for an object that is
// of no interest.
Json SlimForScan(const Catalog& catalog, const Json& object);

// Returns the custom kinds that own StatefulSets or PVCs and are not guarded, each with the number of its StatefulSets.
std::map<ResourceType, size_t> UnguardedOwners(const Catalog& catalog, ObjectStore& cluster, const std::string& ns);

struct ScanReport {
  size_t objects = 0;
  std::map<ResourceType, size_t> unguarded;
};

// If `ns` is set, only the objects in that namespace and the PVs of its PVCs are scanned.
ScanReport Scan(const Catalog& catalog, ObjectStore& cluster, const std::string& ns, Time now,
                const std::function<void(const Decision&)>& sink);

}  // namespace stateguard
