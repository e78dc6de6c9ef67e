#include "cli/migrate/move/preflight.h"

#include "cli/common/installation.h"
#include "cli/migrate/move/binding.h"
#include "cli/migrate/move/downtime.h"
#include "cli/migrate/move/job_specs.h"
#include "cli/migrate/move/jobs.h"
#include "cli/migrate/move/measuring.h"
#include "cli/migrate/plan/quota.h"
#include "policies/model/marks.h"
#include "policies/rules/kinds/generic/placement.h"
#include "policies/storage/claims.h"
#include "policies/storage/disks.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string InstalledImage(const PlanClient& client) {
  const ApiReply reply =
      client.Call({.path = Concat("/apis/apps/v1/namespaces/", UrlEncoded(InstalledNamespace(client.cluster())),
                                  "/deployments/stateguard")});
  const auto& containers = Items(At(reply.body, "spec", "template", "spec", "containers"));
  if (containers.empty())
    throw InputError(
        Concat("cannot read stateguard's own image (", reply.error, "); give --image with one that has rsync and du"));
  return std::string(Text(At(containers.front(), "image")));
}

// A running pod also shows what admission has added, such as OpenShift's user.
Json ModelOfJobs(const PlanClient& client, const Migration& migration) {
  for (Json& pod : PodsMounting(client, {std::string(NameOf(migration.moves.front().claim))})) {
    if (Label(pod, kMigrationMark).empty()) return std::move(pod);
  }
  return migration.workloads.empty() ? Json() : migration.workloads.front();
}

// Returns a stand-in for the PVs that the StorageClass can provision, with the nodes that reach them.
Json VolumeLike(const Json& storage_class) {
  Json terms = Json::array();
  for (const Json& topology : Items(At(storage_class, "allowedTopologies"))) {
    Json expressions = Items(At(topology, "matchLabelExpressions"));
    for (Json& expression : expressions) expression["operator"] = "In";
    terms.push_back({{"matchExpressions", std::move(expressions)}});
  }
  if (terms.empty()) return Json::object();
  return {{"spec", {{"nodeAffinity", {{"required", {{"nodeSelectorTerms", std::move(terms)}}}}}}}};
}

// Returns "" if some node can run the Job with the old PV and that new one.
std::string WhyNoNodeFits(const PlanClient& client, const Migration& migration, const Move& move, const Json& volume) {
  const std::vector<Json> listed = client.List(NodeType());
  std::vector<const Json*> nodes;
  nodes.reserve(listed.size());
  for (const Json& node : listed) nodes.push_back(&node);
  const Json old = client.Get(VolumeType(), move.old_volume());
  const PodToPlace job{At(JobFor(migration, move, Task::kMeasure), "spec", "template", "spec"), {&old, &volume}};
  if (MakesNodesToOrder(nodes) || CountPlaceable({job}, nodes) > 0) return "";
  return Concat("no node that the pods may run on reaches both PV ", NameOf(old), " and the new PV for PVC ",
                NameOf(move.claim));
}

void CheckStorageClass(const PlanClient& client, const Migration& migration, const Move& move, size_t position) {
  const Json wanted = CopyClaimOf(migration, move);
  const auto name = Text(ClassOf(wanted));
  const Json storage_class = client.Get(StorageClassType(), name);
  if (storage_class.is_null() || At(storage_class, "provisioner") == "kubernetes.io/no-provisioner") {
    const auto is_free = [&](const Json& volume) {
      return PhaseOf(volume) == "Available" && Text(At(volume, "spec", "storageClassName")) == name &&
             BytesOf(volume) >= AmountOf(RequestOf(wanted));
    };
    if (std::cmp_less_equal(std::ranges::count_if(client.List(VolumeType()), is_free), position))
      throw InputError(Concat("StorageClass '", Printable(name), "' ",
                              storage_class.is_null() ? "does not exist" : "provisions nothing",
                              ", and has too few available PVs of ", ScalarText(RequestOf(wanted))));
  }
  if (const std::string reason = WhyNoNodeFits(client, migration, move, VolumeLike(storage_class)); !reason.empty())
    throw InputError(reason);
}

void ChooseJobPod(const PlanClient& client, const MigrateCommand& command, Migration& migration) {
  const auto refusal = [&] { return WhyJobIsRefused(client, JobFor(migration, migration.moves.front(), Task::kCopy)); };
  migration.job_pod =
      JobPodLike(ModelOfJobs(client, migration), command.image.empty() ? InstalledImage(client) : command.image);
  const std::string reason = refusal();
  if (reason.empty()) return;
  // A PVC that nothing mounts does not show which Pod Security level its namespace asks for.
  migration.job_pod = RestrictedJobPod(migration.job_pod);
  if (!refusal().empty()) throw InputError(Concat("the cluster refuses the Job that copies: ", reason));
}

}  // namespace

void Preflight(const PlanClient& client, const MigrateCommand& command, Migration& migration) {
  DryRunDowntime(client, migration);
  for (const Move& move : migration.moves) {
    // Under its old name, a conflict means that admission has passed. The quota is checked below.
    const ApiWrite request = AsDryRun(CreationOf(ClaimType(), NewClaimOf(migration, move, move.old_volume())));
    const ApiReply reply = client.Send(request);
    if (!reply.ok() && reply.status != 409 && !MatchesGlob("*exceeded quota*", reply.error)) request.Fail(reply);
    client.Write(AsDryRun(
        {.method = "PATCH", .type = VolumeType(), .name = std::string(move.old_volume()), .body = Json::object()}));
  }
  if (!migration.copies()) return;
  ChooseJobPod(client, command, migration);
  StorageDemand demand;
  for (size_t i = 0; i < migration.moves.size(); ++i) {
    CheckStorageClass(client, migration, migration.moves[i], i);
    const Json wanted = CopyClaimOf(migration, migration.moves[i]);
    demand.Add(Text(ClassOf(wanted)), AmountOf(RequestOf(wanted)), 1);
  }
  demand.CheckQuotas(client);
  MeasureWhileRunning(client, migration, !command.options.dry_run);
  for (const Move& move : migration.moves) {
    if (const std::string reason = WhyDataDoesNotFit(migration, move); !reason.empty())
      throw InputError(reason + ". Nothing was changed");
  }
}

void CheckCopiesAreReachable(const PlanClient& client, const Migration& migration) {
  for (const Move& move : migration.moves) {
    const Json claim = client.Get(ClaimType(), NameOf(CopyClaimOf(migration, move)));
    const Json volume = client.Get(VolumeType(), Text(At(claim, "spec", "volumeName")));
    if (volume.is_null() || !IsUntouched(client, move)) continue;
    if (const std::string reason = WhyNoNodeFits(client, migration, move, volume); !reason.empty())
      throw RollbackNeeded(reason + ". Use a StorageClass with volumeBindingMode: WaitForFirstConsumer");
  }
}

}  // namespace stateguard
