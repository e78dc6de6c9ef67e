#pragma once

#include <array>
#include <optional>
#include <string>

#include "policies/model/cluster_reader.h"
#include "policies/values/timestamp.h"

namespace stateguard {

// A Change records one request to a stateful object, and what came of it. It is a stored format, so later releases
// must read it.
const ResourceType& ChangeType();
Json ChangeDefinition();

// A Change has this label while it is followed, which lasts until its outcome is good or can no longer be told.
inline constexpr std::string_view kFollowedLabel = "stateguard.dev/followed";
// This label finds the Changes of one object. Its value is a digest, since a name may be too long for a label.
inline constexpr std::string_view kObjectLabel = "stateguard.dev/object";
std::string ObjectKeyOf(const Json& reference);

enum class Outcome : uint8_t { kFollowing, kHealthy, kIgnored, kStuck, kDown, kNotApplied, kUnknown };
inline constexpr std::array<std::string_view, 7> kOutcomeNames = {"Following", "Healthy",    "Ignored", "Stuck",
                                                                  "Down",      "NotApplied", "Unknown"};
inline std::string_view NameOf(Outcome outcome) { return kOutcomeNames.at(static_cast<size_t>(outcome)); }
inline bool IsBad(Outcome outcome) { return outcome >= Outcome::kIgnored && outcome <= Outcome::kDown; }
Outcome OutcomeOf(const Json& change);

Time TimeOfChange(const Json& change);
// Reports whether `change` was made after `other`.
bool IsLater(const Json& change, const Json& other);

// Returns the changed fields in one line, such as "spec.replicas: 3 -> 5, spec.env".
std::string DescribeFields(const Json& change, size_t most);

// Returns the Event's text for a bad outcome: the change, who made it, the evidence, and how to roll it back.
std::string DescribeFailure(const Json& change);

}  // namespace stateguard
