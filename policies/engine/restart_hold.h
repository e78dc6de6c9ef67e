#pragma once

#include <optional>
#include <string>

#include "policies/engine/surroundings.h"

namespace stateguard {

// The owner's generation when a StatefulSet's pod template last changed. It stands in for the
// observedGeneration that some operators do not publish.
inline constexpr std::string_view kGenerationStamp = "stateguard.dev/owner-generation";

// Whether an operator's pod-template change is to be held: the hold is on, and nothing on the owner asks for it.
bool HoldsRestart(const Settings& settings, const Edit& edit, Surroundings& surroundings);

// The stamp that an operator's StatefulSet should carry after this write, if any.
std::optional<std::string> GenerationStampFor(const Settings& settings, const Edit& edit, Surroundings& surroundings);

}  // namespace stateguard
