#include "cli/migrate/statefulset/grow.h"

#include <iostream>

#include "cli/common/catalog_choice.h"
#include "cli/migrate/plan/owners.h"
#include "cli/migrate/statefulset/recovery.h"
#include "cli/migrate/statefulset/replacement.h"
#include "cli/migrate/statefulset/resize.h"
#include "cli/migrate/statefulset/templates.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Growth GrowthOf(const Json& statefulset, const GrowCommand& command) {
  const Json& claim_template = ChooseTemplate(statefulset, command.claim_template);
  if (std::is_lt(CompareSizes(command.size, RequestOf(claim_template))))
    throw InputError(Concat("the template ", NameOf(claim_template), " has ", Show(RequestOf(claim_template)),
                            ", and PVs cannot shrink. `stateguard migrate` copies the data to smaller ones"));
  return {std::string(NameOf(claim_template)), command.size};
}

bool HasSmallTemplate(const Json& statefulset, const Growth& growth) {
  return IsSmall(ChooseTemplate(statefulset, growth.claim_template), growth);
}

// Admission may refuse any step, so the steps are tried as dry runs before the first real write.
Plan PlanOfGrowth(const PlanClient& client, const Catalog& catalog, const Json& config_map,
                  const GrowCommand& command) {
  const Json live = ExistingStatefulSet(client);
  const Growth growth = GrowthOf(live, command);
  Plan plan{.title = Concat("Plan for StatefulSet ", client.target().ns, "/", client.target().name, ":"),
            .remarks = {"No pod restarts. A PV that has grown cannot shrink again."}};
  if (auto step = StepToCleanUp(client, live, config_map)) plan.steps.push_back(std::move(*step));
  const std::vector<Json> claims = ClaimsOfTemplate(client, growth.claim_template);
  const bool replaces = HasSmallTemplate(live, growth);
  if (replaces || std::ranges::any_of(claims, [&](const Json& claim) { return IsSmall(claim, growth); })) {
    RefuseOperators(catalog, live, "expan");
    RefuseActiveDeployers(client, live);
  }
  if (auto step = StepToResize(client, claims, growth)) plan.steps.push_back(std::move(*step));
  if (!replaces) return plan;

  const Replacement replacement{[&catalog, growth](const Json& current) {
                                  RefuseOperators(catalog, current, "expan");
                                  return WithTemplateOn(current, growth.claim_template, "", growth.size);
                                },
                                Concat(growth.size, " in the template ", growth.claim_template)};
  DryRunReplacement(client, live, replacement);
  std::ranges::move(StepsToReplace(client, live, replacement), std::back_inserter(plan.steps));
  // Until the delete, a scale-up may still have made PVCs from the old template.
  plan.steps.push_back({{}, [&client, growth] {
                          const auto has_grown = [&](const Json& claim) { return HasGrown(claim, growth); };
                          if (!std::ranges::all_of(ClaimsOfTemplate(client, growth.claim_template), has_grown))
                            ResizeClaims(client, growth);
                        }});
  return plan;
}

bool GrowExisting(const PlanClient& client, const Catalog& catalog, const Json& config_map,
                  const GrowCommand& command) {
  const Plan plan = PlanOfGrowth(client, catalog, config_map, command);
  if (plan.steps.empty()) {
    client.Say(Concat("StatefulSet ", client.target().name, " and its PVCs have ", command.size, "."));
    return true;
  }
  if (!CarryOut(client, plan, command.options)) return false;
  const Json live = ExistingStatefulSet(client);
  if (HasSmallTemplate(live, GrowthOf(live, command)))
    throw std::runtime_error(
        "somebody else has put the old size back into the StatefulSet; suspend the deployer, and run this again");
  client.Say(Concat("Done. Now write ", command.size, " into the manifest or the chart's values."));
  return true;
}

}  // namespace

int Run(const GrowCommand& command) {
  const std::string name = ParseTarget(command.target, {StatefulSetType()}).second;
  CheckSize(command.size);
  const PlanOptions& options = command.options;
  const ClusterAccess access = options.cluster.Access();
  Cluster cluster(access);
  const auto catalog = ChooseCatalog(options.catalog, &cluster).catalog;
  const PlanClient client(cluster, {access.ns, name, options.timeout}, std::cout);
  const Leftovers left = FindLeftovers(client);
  const bool has_recovered = left.is_gone && CarryOut(client, PlanOfRecovery(client, left.config_map), options);
  const bool is_done = left.is_gone == has_recovered &&
                       GrowExisting(client, *catalog, has_recovered ? Null() : left.config_map, command);
  if (!is_done) client.Say(has_recovered ? "Nothing else was changed." : "Nothing was changed.");
  return options.StatusOf(is_done);
}

}  // namespace stateguard
