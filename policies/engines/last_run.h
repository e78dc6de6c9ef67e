#pragma once

#include <optional>

#include "policies/engines/predecessor.h"

namespace stateguard {

// A PV has this annotation, with JSON that says what last ran on it. It outlives the workload, the PVC and the
// namespace. It is a stored format, so later releases must read it.
inline constexpr std::string_view kLastRunAnnotation = "stateguard.dev/last-run";

// Returns the annotation's value for a PVC that the workload mounts, or "" if there is nothing new to remember. A
// workload without a ready pod may never have started, so it does not replace what the PV remembers.
std::string LastRunOn(const EngineTable& table, const Json& workload, const Json& claim, const Json& volume);

// Returns what the PV of one of `workload`'s PVCs remembers.
std::optional<Predecessor> RememberedBy(const EngineTable& table, const Json& workload, const Json& claim,
                                        const Json& volume);

}  // namespace stateguard
