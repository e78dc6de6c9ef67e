#pragma once

#include <string>
#include <vector>

#include "policies/engine/decision.h"

namespace stateguard {

// A denial lists this many findings and counts the rest. As many warnings fit the 4096 characters that
// Kubernetes passes on whole.
inline constexpr size_t kMaxListedFindings = 8;

// "PATH: CHANGE (POLICY)".
std::string Headline(const Finding& finding);
// The harm, and what a look-up showed.
std::string Why(const Finding& finding);

// The text of a 403.
std::string DenialMessage(const Decision& decision);
// Single lines. In a denial, only what could not be checked.
std::vector<std::string> Warnings(const Decision& decision);
// For an Event: at most 1024 bytes, about the first finding.
std::string EventMessage(const Decision& decision);

// The ids of the policies that have findings, each once.
std::vector<std::string> PoliciesOf(const Decision& decision);

}  // namespace stateguard
