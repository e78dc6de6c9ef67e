#pragma once

#include <string>

#include "policies/document/json.h"

namespace stateguard {

// Returns the lines that say how to guard these kinds. Each has its `group`, `kind` and `resource`.
std::string HowToGuard(const Json& kinds);

}  // namespace stateguard
