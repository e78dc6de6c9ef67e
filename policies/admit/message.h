#pragma once

#include <string>
#include <vector>

#include "policies/admit/decision.h"

namespace stateguard {

// A denial lists this many findings and counts the rest. As many warnings fit the 4096 characters that
// Kubernetes passes on whole.
inline constexpr size_t kMaxListedFindings = 8;

// Why the verdict is not the policy's own: "repaired", "overridden". Empty if it is.
std::string_view NoteOf(const Ruling& ruling);
// "PATH: CHANGE (POLICY, NOTE)".
std::string Headline(const Ruling& ruling);
// The harm, and what a lookup showed.
std::string Why(const Ruling& ruling);
std::string Fix(const Ruling& ruling);
// Those three, for a message that comes in time to prevent the edit.
std::string InOneLine(const Ruling& ruling);

// The text of a 403.
std::string DenialMessage(const Decision& decision);
// Single lines. In a denial, only what could not be checked.
std::vector<std::string> Warnings(const Decision& decision);
// For an Event, about the first finding. With the hints that fit, it has at most 1024 bytes.
std::string EventMessage(const Decision& decision, bool with_hints);
// Those of the findings that a denial lists.
std::vector<std::string> Headlines(const Decision& decision);

// The ids of the policies that have findings, each once.
std::vector<std::string> PoliciesOf(const Decision& decision);

}  // namespace stateguard
