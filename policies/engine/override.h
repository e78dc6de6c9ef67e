#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/engine/settings.h"

namespace stateguard {

inline constexpr std::string_view kAllowAnnotation = "stateguard.dev/allow";
inline constexpr std::string_view kAllowUntilAnnotation = "stateguard.dev/allow-until";
inline constexpr std::string_view kAllowReasonAnnotation = "stateguard.dev/allow-reason";
// The id under which a forbidden override is reported. No pack has it, and it cannot be overridden.
inline constexpr std::string_view kOverriderCheck = "stateguard/overriders";

struct Override {
  std::vector<std::string> policies;
  std::string reason;
  std::string problem;  // Why it does not count, as a sentence. Empty if it does.
};

Override ReadOverride(const Json& object, Time now);

// A finding if the edit writes an override that its user may not.
std::optional<Finding> CheckOverrider(const Settings& settings, const Edit& edit);

}  // namespace stateguard
