#pragma once

#include <functional>

#include "policies/engines/database.h"
#include "policies/model/fault.h"
#include "policies/rules/context.h"

namespace stateguard {

// Calls `judge` for each database that an update leaves in a workload, with what it was before.
Faults JudgeDatabases(const Context& context,
                      const std::function<Faults(const Database& before, const Database& after)>& judge,
                      decltype(&DatabasesOf) find = DatabasesOf);

// Returns the path of a field of the container, from the root of the workload.
FieldPath PathInContainer(const Json& container, std::string_view field);
inline FieldPath PathInContainer(const Database& database, std::string_view field) {
  return PathInContainer(database.container.spec(), field);
}

// Returns the fault for a version step that the table of engines refuses.
Fault OfRefusal(const Refusal& refusal, FieldPath path, const VersionRange& from, const VersionRange& to);

// Reports whether `after` members are no majority of `before`. A scale to zero does not count.
inline bool LosesQuorum(int64_t before, int64_t after) { return after > 0 && after <= before / 2; }

}  // namespace stateguard
