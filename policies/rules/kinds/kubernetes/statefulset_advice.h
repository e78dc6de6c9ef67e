#pragma once

#include <string>

#include "policies/model/fault.h"
#include "policies/rules/context.h"

namespace stateguard {

// These functions advise how to make a change that Kubernetes refuses for a StatefulSet, and keep its data.

// This advice is for a field that can be changed by recreating the StatefulSet around the same pods and PVCs.
std::string AdviseRecreating(const Context& context, std::string_view opening);
std::string AdviseRelabelling(const Context& context);
// This advice is for a larger request in the volumeClaimTemplate `entry`. If its PVCs cannot grow, it says so first.
void AdviseGrowing(const Pair& entry, const Context& context, Fault& fault);

}  // namespace stateguard
