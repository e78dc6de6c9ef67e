#pragma once

#include <string>
#include <vector>

#include "policies/admit/decision.h"

namespace stateguard {

// A denial lists this many findings and counts the rest. This many warnings also fit into the 4096 characters that
// Kubernetes passes on without truncation.
inline constexpr size_t kMaxListedFindings = 8;

// Says why the verdict differs from the policy's action, such as "repaired" or "overridden". It is empty if they agree.
std::string_view NoteOf(const Ruling& ruling);
// Returns "PATH: CHANGE (POLICY, NOTE)".
std::string Headline(const Ruling& ruling);
// Returns the harm, followed by what a lookup showed.
std::string Why(const Ruling& ruling);
std::string Fix(const Ruling& ruling);
// Joins the headline, the harm and the remedy, for a message that comes in time to prevent the edit.
std::string InOneLine(const Ruling& ruling);

// Returns the text of a 403.
std::string DenialMessage(const Decision& decision);
// Returns one line for each warning. For a denial, the warnings say only what could not be checked.
std::vector<std::string> Warnings(const Decision& decision);
// Returns the text of an Event about the first finding. It adds the hints that fit into 1024 bytes.
std::string EventMessage(const Decision& decision, bool with_hints);
// Returns the headlines of the findings that a denial lists.
std::vector<std::string> Headlines(const Decision& decision);

// Returns the ids of the policies that have findings, each once.
std::vector<std::string> PoliciesOf(const Decision& decision);

}  // namespace stateguard
