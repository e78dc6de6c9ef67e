#pragma once

#include "cli/migrate/plan/runner.h"

namespace stateguard {

// A pod's volumes and its Service are set when it is created. A new serviceName never reaches a running pod, and a pod
// that lacks the PVC of a new template keeps the StatefulSet controller from going on.

// Returns the step that replaces such pods one at a time, or nothing if `wanted` fits them all.
std::optional<Step> StepToReplaceStalePods(const PlanClient& client, const Json& wanted);

}  // namespace stateguard
