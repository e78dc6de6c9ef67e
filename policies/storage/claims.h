#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <string>

#include "policies/document/json.h"
#include "policies/model/cluster_reader.h"
#include "policies/model/fault.h"

namespace stateguard {

// Compares two quantities. The result is unordered if either is not a quantity.
std::partial_ordering CompareSizes(const Json& a, const Json& b);

// Returns a quantity as the nearest double, for estimates. Anything that is not a quantity gives zero.
double AmountOf(const Json& quantity);

// Each of these reads a PVC or a volumeClaimTemplate.

const Json& RequestOf(const Json& claim);
const Json& CapacityOf(const Json& claim);
const Json& ClassOf(const Json& claim);
// Returns the smallest size that an owner can roll back to. That is the capacity while a larger request has not taken
// effect, and otherwise the request.
const Json& FloorOf(const Json& claim);
// Reports whether the PVC is filled from a snapshot, another PVC or a populator.
bool HasDataSource(const Json& claim);
// Reports whether the PVC has a data source, or asks for a PV that exists.
bool NamesSourceOfData(const Json& claim);
// Returns the status condition of that type if it is "True", or else null.
const Json& TrueCondition(const Json& object, std::string_view type);
bool IsResizing(const Json& claim);
// Returns the status or condition that reports a failed resize, or nothing if no resize has failed.
std::optional<std::string> HowResizeFailed(const Json& claim);

// Returns the name of the default StorageClass, or null if there is none or it is not known.
Json DefaultClassName(ClusterReader& cluster);
// Says why PVCs of that StorageClass cannot grow. Returns nothing if they can, or if the lookup fails.
std::optional<std::string> WhyCannotExpand(ClusterReader& cluster, std::string_view class_name);

// Says why the PVCs of one disk cannot grow. Their own StorageClasses decide. Only if no PVC is found does the
// StorageClass in the spec count, and after it the default one.
std::optional<std::string> WhyCannotGrow(ClusterReader& cluster, const Reading& claims, const Json& named_class,
                                         const std::function<bool(const Json& request)>& has_to_grow);
// Prefixes advice on growing with the obstacle in `reason`. If the PVCs can never grow, it returns other advice.
std::string AdviceDespite(const std::optional<std::string>& reason, const std::string& advice);
// Returns the fault for a growth that `reason` prevents.
Fault FaultOfBlockedGrowth(const Pair& change, std::string reason);

}  // namespace stateguard
