#include "cli/migrate/move/migrate.h"

#include <iostream>

#include "cli/common/catalog_choice.h"
#include "cli/migrate/move/choice.h"
#include "cli/migrate/move/downtime.h"
#include "cli/migrate/move/marks.h"
#include "cli/migrate/move/plans.h"
#include "cli/migrate/move/preflight.h"
#include "cli/migrate/statefulset/new_manifest.h"
#include "cli/migrate/statefulset/recovery.h"
#include "cli/migrate/statefulset/recreate.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool AsksForChange(const MigrateCommand& command) {
  return !command.storage_class.empty() || !command.size.empty() || !command.rename.empty();
}

void CheckArguments(const MigrateCommand& command) {
  if (!command.size.empty()) CheckSize(command.size);
  for (const std::string* name : {&command.storage_class, &command.rename}) {
    if (FoldToDns(*name) != *name) throw InputError(Concat("'", Printable(*name), "' is not a name in Kubernetes"));
  }
}

std::string CommandOn(const PlanClient& client, const MigrateCommand& command, const char* flag) {
  std::vector<std::string> words = {"migrate", command.target};
  if (*flag != '\0') words.emplace_back(flag);
  return AsCode(OwnCommand(client.target().ns, words));
}

// Works like CarryOut, but rolls back after a RollbackNeeded. If a step fails, the error names the commands that resume
// or abort the migration.
bool CarryOutMigration(const PlanClient& client, const Catalog& catalog, const MigrateCommand& command,
                       const Migration& migration) {
  const auto& trash = catalog.storage_facts().trash;
  const Plan plan = PlanOfMigration(client, migration, trash);
  std::string failure;
  try {
    try {
      return CarryOut(client, plan, command.options);
    } catch (const RollbackNeeded& error) {
      failure = error.what();
    }
    client.Say(Concat("Going back, since ", failure, "."));
    RunSteps(PlanOfAbort(client, migration, trash));
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        Concat(error.what(), ". The old PVs are kept, but the workload may be down. ",
               failure.empty() ? Concat("Go on with ", CommandOn(client, command, ""), ", or go") : "Go", " back with ",
               CommandOn(client, command, "--abort")));
  }
  throw std::runtime_error(Concat(failure, ". The migration is taken back, and the data is on its old PVs"));
}

bool Abort(const PlanClient& client, const Catalog& catalog, const MigrateCommand& command,
           const Migration& migration) {
  if (PhaseOfMigration(client, migration) == MigrationPhase::kFinishing)
    throw InputError(Concat("the data has moved, and only the cleaning up is left. Run ",
                            CommandOn(client, command, ""),
                            ". Then migrate it back, or use `stateguard trash restore --replace`"));
  if (!CarryOut(client, PlanOfAbort(client, migration, catalog.storage_facts().trash), command.options)) return false;
  client.Say("The migration is taken back.");
  return true;
}

void CheckIsTheSame(const PlanClient& client, const MigrateCommand& command, const Migration& migration) {
  const bool is_other =
      AsksForChange(command) && (std::tie(command.storage_class, command.size, command.rename) !=
                                     std::tie(migration.storage_class, migration.size, migration.rename) ||
                                 (!command.claim_template.empty() && !migration.claim_template.empty() &&
                                  command.claim_template != migration.claim_template));
  if (PhaseOfMigration(client, migration) == MigrationPhase::kAborting)
    throw InputError(
        Concat("an earlier migration is being taken back. Finish that with ", CommandOn(client, command, "--abort")));
  if (is_other)
    throw InputError(Concat("another migration is under way. Go on with ", CommandOn(client, command, ""),
                            ", or go back with ", CommandOn(client, command, "--abort")));
}

// The PVCs are as they should be, so at most the template has to follow, which needs no downtime.
bool AlignTemplate(const PlanClient& client, const MigrateCommand& command, const Migration& migration) {
  if (!migration.claim_template.empty()) {
    const Plan plan = PlanOfRecreation(client, migration.workloads.front(), MovedWorkloads(migration).front(),
                                       FindLeftovers(client).config_map);
    if (!plan.steps.empty()) return CarryOut(client, plan, command.options);
  }
  client.Say("The PVCs have that StorageClass and size.");
  return true;
}

void SayWhatIsLeft(const PlanClient& client, const Migration& migration) {
  if (!migration.claim_template.empty() &&
      !ChangedImmutableFields(client.StatefulSet(), MovedWorkloads(migration).front()).empty())
    throw std::runtime_error(
        "the data has moved, but somebody else has created the StatefulSet with another template; suspend the "
        "deployer, "
        "and run this again");
  client.Say(migration.copies() ? "Done. Now write the same into the manifest or the chart's values."
                                : "Done. Now apply the workload with the new name.");
}

bool Migrate(const PlanClient& client, const Catalog& catalog, const ResourceType& type,
             const MigrateCommand& command) {
  const Json config_map = client.Get(ConfigMapType(), ConfigMapOfMigration(type, client.target().name));
  std::optional<Migration> migration = ReadMigration(client, config_map);
  if (migration && command.abort) return Abort(client, catalog, command, *migration);
  if (migration) {
    CheckIsTheSame(client, command, *migration);
    client.Say("An earlier run was cut off. The steps that it has finished are skipped.");
  } else {
    if (!command.options.dry_run) client.Delete(ConfigMapType(), config_map);
    if (!AsksForChange(command) && !command.abort && config_map.is_null())
      throw InputError("give --storage-class, --size or --rename");
    if (!AsksForChange(command)) {
      client.Say("No migration is under way.");
      return true;
    }
    migration = ChooseMigration(client, catalog, type, command);
    if (migration->moves.empty()) return AlignTemplate(client, command, *migration);
    Preflight(client, command, *migration);
  }
  if (!CarryOutMigration(client, catalog, command, *migration)) return false;
  SayWhatIsLeft(client, *migration);
  return true;
}

}  // namespace

int Run(const MigrateCommand& command) {
  const auto [type, name] = ParseTarget(command.target, {StatefulSetType(), DeploymentType(), ClaimType()});
  CheckArguments(command);
  const PlanOptions& options = command.options;
  const ClusterAccess access = options.cluster.Access();
  Cluster cluster(access);
  const auto catalog = ChooseCatalog(options.catalog, &cluster).catalog;
  const PlanClient client(cluster, {access.ns, name, options.timeout}, std::cout);
  const bool is_done = Migrate(client, *catalog, type, command);
  if (!is_done) client.Say("Nothing was changed.");
  return options.StatusOf(is_done);
}

}  // namespace stateguard
