#pragma once

#include <optional>
#include <string>

#include "policies/core/cluster_reader.h"
#include "policies/core/json.h"

namespace stateguard {

// Each of these reads a PersistentVolumeClaim, or a template of one.

const Json& RequestOf(const Json& claim);
const Json& CapacityOf(const Json& claim);
const Json& ClassOf(const Json& claim);
// The smallest size that an owner can go back to: the capacity, while a larger request has not taken effect.
const Json& FloorOf(const Json& claim);
// The condition of that type, if it is true.
const Json& TrueCondition(const Json& claim, std::string_view type);
bool IsResizing(const Json& claim);

// The name of the class that a claim gets when it names none. Null if there is none, or none is known.
Json DefaultClassName(ClusterReader& cluster);
// Why volumes of that class cannot grow. Empty if they can, or if the cluster does not say.
std::optional<std::string> WhyCannotExpand(ClusterReader& cluster, std::string_view class_name);

}  // namespace stateguard
