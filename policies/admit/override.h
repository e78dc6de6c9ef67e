#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/load/settings.h"

namespace stateguard {

// A forbidden override is reported under this id. No pack has it, and it cannot be overridden.
inline constexpr std::string_view kOverriderCheck = "stateguard/overriders";

struct Override {
  std::vector<std::string> policies;
  std::string reason;
  std::string problem;  // This sentence says why the override does not count. It is empty if it counts.
};

Override ReadOverride(const Json& object, Time now);

// Returns a finding if the edit writes an override or removes the protect label, and its user may not do that.
std::optional<Finding> CheckOverrider(const Settings& settings, const Edit& edit);

}  // namespace stateguard
