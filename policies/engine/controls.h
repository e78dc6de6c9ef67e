#pragma once

#include "policies/engine/decision.h"
#include "policies/engine/surroundings.h"

namespace stateguard {

inline constexpr std::string_view kRepairedNote = "repaired";

// Settles the verdict of each finding and of the decision, by mode, override and requester.
void ApplyControls(const Settings& settings, const Edit& edit, bool by_operator, Surroundings& surroundings,
                   Decision& decision);

}  // namespace stateguard
