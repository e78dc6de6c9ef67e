#pragma once

#include "cli/common/command.h"
#include "cli/migrate/plan/plan_client.h"

namespace stateguard {

// `grow`, `migrate` and `recreate` are plans of steps. A step starts from what the cluster shows, skips what is done,
// and throws if somebody else has changed what it relies on. So a plan that was cut off is finished by running it
// again.
struct Step {
  std::vector<std::string> lines;  // These say what it does. A step that only checks has none.
  std::function<void()> run;
};

struct Plan {
  std::string title;
  std::vector<Step> steps{};
  std::vector<std::string> remarks{};
};

// The options that the three commands share.
struct PlanOptions {
  CatalogSources catalog;
  ClusterChoice cluster;
  std::chrono::seconds timeout = std::chrono::minutes(10);
  bool yes = false;
  bool dry_run = false;

  [[nodiscard]] int StatusOf(bool was_carried_out) const { return was_carried_out || dry_run ? kExitOk : kExitDenied; }
};

// Shows the plan, asks, and runs its steps. Returns false if the user declines, and for a dry run.
bool CarryOut(const PlanClient& client, const Plan& plan, const PlanOptions& options);
void RunSteps(const Plan& plan);

// Splits KIND/NAME, where the kind is one of `types`, as kubectl spells it. Throws InputError.
std::pair<ResourceType, std::string> ParseTarget(std::string_view text, const std::vector<ResourceType>& types);
// Throws InputError unless the text is a quantity above zero.
void CheckSize(const std::string& size);

}  // namespace stateguard
