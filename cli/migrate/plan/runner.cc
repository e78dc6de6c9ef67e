#include "cli/migrate/plan/runner.h"

#include "cli/common/terminal.h"
#include "policies/values/quantity.h"

namespace stateguard {

void RunSteps(const Plan& plan) {
  for (const Step& step : plan.steps) step.run();
}

bool CarryOut(const PlanClient& client, const Plan& plan, const PlanOptions& options) {
  client.Say(plan.title);
  for (const Step& step : plan.steps) {
    for (const std::string& line : step.lines) client.Say("  " + line);
  }
  for (const std::string& remark : plan.remarks) client.Say(remark);
  if (options.dry_run || (!options.yes && !AskToGoOn())) return false;
  RunSteps(plan);
  return true;
}

std::pair<ResourceType, std::string> ParseTarget(std::string_view text, const std::vector<ResourceType>& types) {
  const std::vector<std::string> parts = Split(text, '/');
  std::vector<std::string> accepted;
  for (const ResourceType& type : types) {
    if (parts.size() == 2 && NamesKind(parts[0], type.kind) && FoldToDns(parts[1]) == parts[1]) return {type, parts[1]};
    accepted.push_back((type == ClaimType() ? "pvc" : Lower(type.kind)) + "/NAME");
  }
  throw InputError(Concat("'", Printable(text), "' is not ", Join(accepted, " or ")));
}

void CheckSize(const std::string& size) {
  if (ParseQuantity(size) <= Decimal()) throw InputError(Concat("'", Printable(size), "' is not a size such as 20Gi"));
}

}  // namespace stateguard
