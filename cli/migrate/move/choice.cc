#include "cli/migrate/move/choice.h"

#include "cli/migrate/move/binding.h"
#include "cli/migrate/move/marks.h"
#include "cli/migrate/plan/owners.h"
#include "cli/migrate/statefulset/claim_holds.h"
#include "cli/migrate/statefulset/templates.h"
#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/protection.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/trash_rules.h"
#include "policies/storage/workloads.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"

namespace stateguard {
namespace {

void AddMovesOfStatefulSet(const PlanClient& client, const Json& statefulset, const MigrateCommand& command,
                           Migration& migration) {
  if (migration.copies()) migration.claim_template = NameOf(ChooseTemplate(statefulset, command.claim_template));
  for (const Json& each : TemplatesOf(statefulset)) {
    if (migration.copies() && NameOf(each) != migration.claim_template) continue;
    for (Json& claim : ClaimsOfTemplate(client, NameOf(each))) {
      const std::string name(NameOf(claim));
      const std::string renamed = Concat(NameOf(each), "-", command.rename, name.substr(name.rfind('-')));
      migration.moves.push_back({std::move(claim), migration.copies() ? name : renamed});
    }
  }
}

void AddMovesOfDeployment(const PlanClient& client, const Json& deployment, const MigrateCommand& command,
                          Migration& migration) {
  std::vector<std::string_view> volumes;
  for (const Json& volume : Items(At(PodSpecOf(deployment), "volumes"))) {
    std::string name(Text(At(volume, "persistentVolumeClaim", "claimName")));
    if (name.empty()) continue;
    volumes.push_back(Text(At(volume, "name")));
    if (!command.claim_template.empty() && volumes.back() != command.claim_template) continue;
    Json claim = client.Get(ClaimType(), name);
    if (claim.is_null()) throw InputError(Concat("there is no PVC ", name));
    if (!migration.copies()) {
      // A chart names a PVC after its workload.
      const size_t at = name.find(NameOf(deployment));
      if (at == std::string::npos) continue;
      name.replace(at, NameOf(deployment).size(), command.rename);
    }
    migration.moves.push_back({std::move(claim), std::move(name)});
  }
  if (volumes.empty()) throw InputError(Concat(KindAndName(deployment), " mounts no PVC"));
  if (migration.copies() && migration.moves.size() != 1)
    throw InputError(Concat("give --template with one of its volumes: ", Join(volumes, ", ")));
}

bool IsAsWanted(const Migration& migration, const Move& move) {
  if (!migration.copies()) return move.new_name == NameOf(move.claim);
  return (migration.storage_class.empty() || Text(ClassOf(move.claim)) == migration.storage_class) &&
         (migration.size.empty() || (std::is_eq(CompareSizes(RequestOf(move.claim), migration.size)) &&
                                     !std::is_lt(CompareSizes(CapacityOf(move.claim), migration.size))));
}

void AddOtherWorkloads(const PlanClient& client, Migration& migration) {
  for (const ResourceType* type : {&StatefulSetType(), &DeploymentType()}) {
    for (Json& workload : client.List(*type)) {
      const auto is_mounted = [&](const Move& move) { return Mounts(workload, NameOf(move.claim)); };
      if (!IsTerminating(workload) && std::ranges::any_of(migration.moves, is_mounted) &&
          std::ranges::find(migration.workloads, UidOf(workload), UidOf) == migration.workloads.end())
        migration.workloads.push_back(std::move(workload));
    }
  }
}

void CheckMovable(const PlanClient& client, const Migration& migration, const Move& move, const Json& volume) {
  const std::string claim = Concat("PVC ", NameOf(move.claim));
  if (PhaseOf(move.claim) != "Bound" || IsTerminating(move.claim) || !IsVolumeOf(volume, move.claim) ||
      IsTerminating(volume) || HasTrashNotes(volume))
    throw InputError(Concat(claim, " is not bound, or it or its PV is being deleted"));
  if (!client.Get(ConfigMapType(), MigrationOn(volume)).is_null())
    throw InputError(
        Concat(claim, " is part of the migration in ConfigMap ", MigrationOn(volume), "; finish that first"));
  if (migration.copies() && At(move.claim, "spec", "volumeMode") == "Block")
    throw InputError(Concat(claim, " is a block device, and rsync copies only files"));
  if (!migration.copies() && !client.Get(ClaimType(), move.new_name).is_null())
    throw InputError(
        Concat("PVC ", move.new_name, " exists already. If it is empty, delete it and its workload first"));
}

// Returns the node of the pod that mounts the PVC, or "".
std::string NodeOfMounter(const PlanClient& client, const Migration& migration, const Move& move) {
  std::string node;
  for (const Json& pod : PodsMounting(client, {std::string(NameOf(move.claim))})) {
    if (!Label(pod, kMigrationMark).empty()) continue;
    if (std::ranges::none_of(migration.workloads, [&](const Json& workload) { return Controls(workload, pod); }))
      throw InputError(Concat("pod ", NameOf(pod), " mounts PVC ", NameOf(move.claim),
                              ", and belongs to no StatefulSet or Deployment; stop it first"));
    node = Text(At(pod, "spec", "nodeName"));
  }
  return node;
}

void Examine(const PlanClient& client, const Storage& storage, const Migration& migration, Move& move) {
  const Json volume = client.Get(VolumeType(), move.old_volume());
  CheckMovable(client, migration, move, volume);
  move.is_protected = !ProtectorOf(storage, client.target().ns, move.claim, volume).is_null();
  const std::string node = NodeOfMounter(client, migration, move);
  if (!migration.copies() || At(volume, "spec", "hostPath").is_null() || !At(volume, "spec", "nodeAffinity").is_null())
    return;
  // On any other node, the Job would find an empty folder, and would verify an empty copy.
  move.node = node;
  if (node.empty() && client.List(NodeType()).size() > 1)
    throw InputError(
        Concat("PV ", NameOf(volume), " is a folder on a node that it does not name; start its pod first"));
}

}  // namespace

Migration ChooseMigration(const PlanClient& client, const Catalog& catalog, const ResourceType& type,
                          const MigrateCommand& command) {
  const Target& target = client.target();
  const Json object = client.Get(type, target.name);
  if (object.is_null() || IsTerminating(object))
    throw InputError(Concat("there is no ", type.kind, " ", target.ns, "/", target.name));
  Migration migration{ConfigMapOfMigration(type, target.name), command.storage_class, command.size, command.rename};
  if (type == ClaimType()) {
    migration.moves.push_back({object, migration.copies() ? target.name : command.rename});
  } else {
    migration.workloads.push_back(object);
    (type == StatefulSetType() ? AddMovesOfStatefulSet : AddMovesOfDeployment)(client, object, command, migration);
  }
  std::erase_if(migration.moves, [&](const Move& move) { return IsAsWanted(migration, move); });
  if (!migration.copies() && migration.moves.empty())
    throw InputError(Concat("no PVC is named after ", KindAndName(object), ", or it has that name already"));
  if (type == StatefulSetType() && !migration.moves.empty() && !HeldClaims(client).empty())
    throw InputError("an earlier `grow` or `recreate` has not finished; run it again first");
  AddOtherWorkloads(client, migration);

  const char* topic_of_size = migration.copies() ? "shrink" : "";
  Json::array_t objects = migration.workloads;
  for (const Move& move : migration.moves) objects.push_back(move.claim);
  for (const Json& each : objects)
    RefuseOperators(catalog, each, command.storage_class.empty() ? topic_of_size : "class");
  for (const Json& each : type == ClaimType() ? objects : migration.workloads) RefuseActiveDeployers(client, each);
  LiveReader reader(client.cluster(), Clock::now() + std::chrono::minutes(5), std::chrono::minutes(5));
  for (Move& move : migration.moves) Examine(client, {&reader, &catalog.storage_facts(), Now()}, migration, move);
  if (reader.failures() > 0) throw std::runtime_error("cannot read whether the PVCs are protected; run this again");
  return migration;
}

}  // namespace stateguard
