#pragma once

#include <map>
#include <string>

#include "policies/admit/parents.h"

namespace stateguard {

// Reports whether to hold an operator's change of a pod template. That is so if the restart hold is on and no edit of
// the owner asks for the change.
bool HoldsRestart(const Settings& settings, const Edit& edit, Parents& parents);

// Returns the annotations that an operator's StatefulSet lacks. They show later whether its owner has been edited.
std::map<std::string_view, std::string> MissingStamps(const Settings& settings, const Edit& edit, Parents& parents);

}  // namespace stateguard
