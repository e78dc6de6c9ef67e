#include "cli/migrate/statefulset/recreate.h"

#include <iostream>

#include "cli/common/catalog_choice.h"
#include "cli/common/manifest_files.h"
#include "cli/migrate/plan/owners.h"
#include "cli/migrate/statefulset/claim_holds.h"
#include "cli/migrate/statefulset/new_manifest.h"
#include "cli/migrate/statefulset/recovery.h"
#include "cli/migrate/statefulset/replacement.h"
#include "cli/migrate/statefulset/saved_copy.h"
#include "cli/migrate/statefulset/stale_pods.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::vector<Json> StatefulSetsIn(const RecreateCommand& command, const std::string& default_ns) {
  std::vector<Json> manifests;
  ReadManifests({command.file}, [&](Document document) {
    Json& manifest = document.value;
    if (!StatefulSetType().Describes(manifest)) return;
    if (FoldToDns(NameOf(manifest)) != NameOf(manifest) || !At(manifest, "spec", "template").is_object())
      throw InputError(Concat(document.Where(), ": this is no whole StatefulSet"));
    if (NamespaceOf(manifest).empty()) manifest["metadata"]["namespace"] = default_ns;
    if (!command.options.cluster.ns.empty() && NamespaceOf(manifest) != default_ns)
      throw InputError(Concat(document.Where(), ": its namespace is not ", default_ns));
    manifests.push_back(std::move(manifest));
  });
  if (manifests.empty()) throw InputError(Concat(NameOfInput(command.file), " has no StatefulSet"));
  return manifests;
}

// The manifest says what to create. The saved copy adds its labels and field owners only if the PVCs vouch for it.
Plan PlanOfLateCreation(const PlanClient& client, const Json& config_map, const Json& manifest) {
  const Json copy = CopyIn(config_map);
  const Json wanted = WantedStatefulSet(IsSealedOnClaims(client, copy) ? copy : Json(), manifest);
  Plan plan{Concat("An earlier run was cut off. Plan for StatefulSet ", client.target().ns, "/", NameOf(wanted), ":"),
            {{{"Create it around its running pods"}, [&client, wanted] { CreateFromCopy(client, wanted, false); }}}};
  if (auto step = StepToReplaceStalePods(client, wanted)) plan.steps.push_back(std::move(*step));
  return plan;
}

enum class Ending : uint8_t { kDone, kDeclined, kDenied };

Ending Recreate(const PlanClient& client, const Catalog& catalog, const Json& manifest, const PlanOptions& options) {
  const auto carry_out = [&](const Plan& plan) {
    return CarryOut(client, plan, options) ? Ending::kDone : Ending::kDeclined;
  };
  const Leftovers left = FindLeftovers(client);
  if (left.is_gone) return carry_out(PlanOfLateCreation(client, left.config_map, manifest));
  const Json live = client.StatefulSet();
  if (live.is_null() || IsTerminating(live)) {
    client.Say(Concat("There is no StatefulSet ", client.target().ns, "/", NameOf(manifest), ", so just apply it."));
    return Ending::kDone;
  }
  Json wanted = WantedStatefulSet(live, manifest);
  if (!ChangedImmutableFields(live, wanted).empty()) {
    RefuseOperators(catalog, live, "");
    RefuseActiveDeployers(client, live);
    // With its defaults filled in, it can be compared with the live one.
    if (const Json admitted = AsAdmitted(client, wanted); !admitted.is_null()) wanted["spec"] = admitted["spec"];
    if (!PassesPolicies(client, catalog, live, wanted)) return Ending::kDenied;
    CheckTemplatesKeepData(client, live, wanted);
  }
  const Plan plan = PlanOfRecreation(client, live, wanted, left.config_map);
  if (!plan.steps.empty()) return carry_out(plan);
  client.Say(Concat(KindAndName(live), " has the immutable fields of the manifest."));
  return Ending::kDone;
}

}  // namespace

Plan PlanOfRecreation(const PlanClient& client, const Json& live, const Json& wanted, const Json& config_map) {
  Plan plan{Concat("Plan for StatefulSet ", client.target().ns, "/", NameOf(live), ":")};
  if (auto step = StepToCleanUp(client, live, config_map)) plan.steps.push_back(std::move(*step));
  if (const std::vector<std::string> fields = ChangedImmutableFields(live, wanted); !fields.empty()) {
    const auto make = [live, wanted](const Json& current) {
      if (At(current, "metadata", "generation") != At(live, "metadata", "generation"))
        throw std::runtime_error("somebody else has changed the StatefulSet since it was checked; run this again");
      return WantedStatefulSet(current, wanted);
    };
    const Replacement replacement{make, "the new " + Join(fields, " and "), false};
    DryRunReplacement(client, live, replacement);
    std::ranges::move(StepsToReplace(client, live, replacement), std::back_inserter(plan.steps));
    const bool rolls = !Same(At(live, "spec", "template"), At(wanted, "spec", "template"));
    plan.remarks = {rolls ? "The PVCs stay. A changed pod template is rolled out as usual." : "The PVCs stay."};
  }
  if (auto step = StepToReplaceStalePods(client, wanted)) plan.steps.push_back(std::move(*step));
  return plan;
}

int Run(const RecreateCommand& command) {
  const PlanOptions& options = command.options;
  const ClusterAccess access = options.cluster.Access();
  const std::vector<Json> manifests = StatefulSetsIn(command, access.ns);
  Cluster cluster(access);
  const auto catalog = ChooseCatalog(options.catalog, &cluster).catalog;
  Ending worst = Ending::kDone;
  for (const Json& manifest : manifests) {
    const Target target{std::string(NamespaceOf(manifest)), std::string(NameOf(manifest)), options.timeout};
    const PlanClient client(cluster, target, std::cout);
    const Ending ending = Recreate(client, *catalog, manifest, options);
    if (ending != Ending::kDone) client.Say(Concat(KindAndName(manifest), " was not changed."));
    worst = std::max(worst, ending);
  }
  if (worst == Ending::kDone) std::cout << "Done. Now apply the manifest, or upgrade the release, as you usually do.\n";
  return worst == Ending::kDenied ? kExitDenied : options.StatusOf(worst == Ending::kDone);
}

}  // namespace stateguard
