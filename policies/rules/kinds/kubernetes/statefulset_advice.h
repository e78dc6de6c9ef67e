#pragma once

#include <string>

#include "policies/model/fault.h"
#include "policies/rules/context.h"

namespace stateguard {

// How to make a change that Kubernetes refuses to a StatefulSet, without losing sight of its data.

// For a field that a new StatefulSet around the same pods and PVCs may have another value in.
std::string AdviseRecreating(const Context& context, std::string_view opening);
std::string AdviseRelabelling(const Context& context);
// For the larger request of the claim template `entry`. Says first if its PVCs cannot grow.
void AdviseGrowing(const Pair& entry, const Context& context, Fault& fault);

}  // namespace stateguard
