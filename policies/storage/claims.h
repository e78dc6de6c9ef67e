#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <string>

#include "policies/document/json.h"
#include "policies/model/cluster_reader.h"
#include "policies/model/fault.h"

namespace stateguard {

// Of two quantities. Unordered if either is none.
std::partial_ordering CompareSizes(const Json& a, const Json& b);

// A quantity as the nearest double, for estimates. Zero if it is none.
double AmountOf(const Json& quantity);

// Each of these reads a PersistentVolumeClaim, or a template of one.

const Json& RequestOf(const Json& claim);
const Json& CapacityOf(const Json& claim);
const Json& ClassOf(const Json& claim);
// The smallest size that an owner can go back to: the capacity, while a larger request has not taken effect.
const Json& FloorOf(const Json& claim);
// The condition of that type, if it is true.
const Json& TrueCondition(const Json& object, std::string_view type);
bool IsResizing(const Json& claim);
// The state or the condition that says so. Empty if it has not.
std::optional<std::string> HowResizeFailed(const Json& claim);

// The name of the StorageClass that a PVC gets when it names none. Null if there is none, or none is known.
Json DefaultClassName(ClusterReader& cluster);
// Why volumes of that StorageClass cannot grow. Empty if they can, or if the cluster does not say.
std::optional<std::string> WhyCannotExpand(ClusterReader& cluster, std::string_view class_name);

// The same for the PVCs of one disk. Their own StorageClasses are the truth; the one in the spec, and after it the
// default one, counts only when no PVC is found.
std::optional<std::string> WhyCannotGrow(ClusterReader& cluster, const Reading& claims, const Json& named_class,
                                         const std::function<bool(const Json& request)>& has_to_grow);
// Advice on growing, with what stands in its way put first. If the PVCs can never grow, other advice takes its place.
std::string AdviceDespite(const std::optional<std::string>& reason, const std::string& advice);
// The fault of a growth that cannot happen for that reason.
Fault BlockedGrowth(const Pair& change, std::string reason);

}  // namespace stateguard
