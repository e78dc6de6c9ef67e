#pragma once

#include <map>
#include <string_view>

namespace stateguard {

// Each takes any bytes, and throws std::logic_error if a property does not hold. The unit tests replay
// inputs/NAME/ through them.
using FuzzTarget = void (*)(std::string_view);
const std::map<std::string_view, FuzzTarget>& FuzzTargets();

}  // namespace stateguard
