#pragma once

#include <chrono>

#include "policies/values/timestamp.h"

namespace stateguard {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;

inline Time Now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

// Returns the time that is left, which is never negative.
inline std::chrono::milliseconds Until(Deadline deadline) {
  return std::max(std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()), std::chrono::milliseconds(0));
}

}  // namespace stateguard
