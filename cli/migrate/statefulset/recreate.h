#pragma once

#include "cli/migrate/plan/runner.h"

namespace stateguard {

// Applies the StatefulSets of a file whose immutable fields differ, around their running pods.
struct RecreateCommand {
  PlanOptions options;
  std::filesystem::path file;
};
int Run(const RecreateCommand& command);

// Returns the plan that makes `wanted` of the client's StatefulSet `live`. It has no steps if there is nothing to do.
Plan PlanOfRecreation(const PlanClient& client, const Json& live, const Json& wanted, const Json& config_map);

}  // namespace stateguard
