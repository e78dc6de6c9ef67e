#pragma once

#include <string>

#include "policies/model/fault.h"
#include "policies/rules/context.h"

namespace stateguard {

// These functions advise how to make a change that Kubernetes refuses for a StatefulSet, and keep its data.
// stateguard's own commands refuse an operator's StatefulSet, so the advice for that is by hand.

// This advice is for a field that can be changed by recreating the StatefulSet around the same pods and PVCs.
std::string AdviseRecreating(const Context& context, std::string_view opening);
std::string AdviseRelabelling(const Context& context);
// This advice is for a new size or StorageClass in the volumeClaimTemplate `entry`.
void AdviseNewDisks(const Pair& entry, const Context& context, Fault& fault);

}  // namespace stateguard
