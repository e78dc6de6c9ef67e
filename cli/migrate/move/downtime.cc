#include "cli/migrate/move/downtime.h"

#include "cli/migrate/move/binding.h"
#include "cli/migrate/statefulset/replacement.h"
#include "cli/migrate/statefulset/templates.h"
#include "policies/model/marks.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

const ResourceType& TypeOfWorkload(const Json& workload) {
  return StatefulSetType().Describes(workload) ? StatefulSetType() : DeploymentType();
}

Json LiveWorkload(const PlanClient& client, const Json& saved) {
  return client.Get(TypeOfWorkload(saved), NameOf(saved));
}

ApiWrite Scaling(const Json& deployment, int64_t replicas) {
  ApiWrite request = PatchOf(DeploymentType(), deployment, {{"spec", {{"replicas", replicas}}}});
  request.manager = kPlanManager;
  return request;
}

bool IsAsItWas(const Json& live, const Json& saved) {
  Json spec = At(live, "spec");
  if (DeploymentType().Describes(live) && ReplicasOf(live) == 0) spec["replicas"] = ReplicasOf(saved);
  return UidOf(live) == UidOf(saved) && Same(spec, At(saved, "spec"));
}

bool TryToStop(const PlanClient& client, const Json& saved, WhoseWorkloads whose) {
  const Json live = LiveWorkload(client, saved);
  if (live.is_null()) return true;
  if (whose == WhoseWorkloads::kAsTheyWere && !IsAsItWas(live, saved))
    throw std::runtime_error(Concat("somebody else has changed or created ", KindAndName(live)));
  if (DeploymentType().Describes(live)) return ReplicasOf(live) == 0 || client.TryWrite(Scaling(live, 0));
  if (!IsTerminating(live) && !TryToOrphan(client, live)) return false;
  AwaitDeletion(client, live);
  return true;
}

void DeleteOrphans(const PlanClient& client, const Json& statefulset) {
  std::vector<Json> pods = client.List(PodType(), Concat(NameOf(statefulset), "-#"));
  std::erase_if(pods, [](const Json& pod) {
    return Label(pod, "statefulset.kubernetes.io/pod-name").empty() || !ControllerOf(pod).is_null();
  });
  std::ranges::sort(pods, std::greater(), [](const Json& pod) { return std::pair(NameOf(pod).size(), NameOf(pod)); });
  for (const Json& pod : pods) {
    client.Delete(PodType(), pod);
    if (At(statefulset, "spec", "podManagementPolicy") == "Parallel") continue;
    client.Await(Concat("pod ", NameOf(pod), " to stop"),
                 [&] { return UidOf(client.Get(PodType(), NameOf(pod))) != UidOf(pod); });
  }
}

std::vector<Json> OthersPodsOnClaims(const PlanClient& client, const Migration& migration) {
  std::vector<std::string> names;
  for (const Move& move : migration.moves) names.insert(names.end(), {std::string(NameOf(move.claim)), move.new_name});
  std::vector<Json> pods = PodsMounting(client, names);
  std::erase_if(pods, [](const Json& pod) { return !Label(pod, kMigrationMark).empty(); });
  return pods;
}

bool TryToStart(const PlanClient& client, const Json& wanted) {
  const Json live = LiveWorkload(client, wanted);
  if (IsTerminating(live)) return false;
  if (live.is_null()) {
    std::ignore = client.TryWrite(CreationOf(TypeOfWorkload(wanted), wanted));
    return false;
  }
  if (DeploymentType().Describes(live) && ReplicasOf(live) == 0 && ReplicasOf(wanted) > 0) {
    std::ignore = client.TryWrite(Scaling(live, ReplicasOf(wanted)));
    return false;
  }
  return TryToRestoreFieldOwners(client, TypeOfWorkload(wanted), live, wanted);
}

int64_t ReadyReplicasOf(const Json& workload) { return Integer(At(workload, "status", "readyReplicas")).value_or(0); }

}  // namespace

Json::array_t MovedWorkloads(const Migration& migration) {
  if (migration.claim_template.empty()) return migration.workloads;
  Json::array_t workloads = migration.workloads;
  workloads.front() =
      WithTemplateOn(workloads.front(), migration.claim_template, migration.storage_class, migration.size);
  return workloads;
}

void DryRunDowntime(const PlanClient& client, const Migration& migration) {
  for (const Json& workload : MovedWorkloads(migration)) {
    if (DeploymentType().Describes(workload)) {
      std::ignore = client.TryWrite(AsDryRun(Scaling(workload, 0)));
      continue;
    }
    CheckReplaceable(workload);
    client.Write(AsDryRun({.method = "DELETE",
                           .type = StatefulSetType(),
                           .name = std::string(NameOf(workload)),
                           .body = {{"propagationPolicy", "Orphan"}}}));
    // The API server notices the existing name last, so a conflict means that admission has passed.
    std::ignore = client.TryWrite(AsDryRun(CreationOf(StatefulSetType(), workload)));
  }
}

void StopWorkloads(const PlanClient& client, const Migration& migration, WhoseWorkloads whose) {
  for (const Json& workload : migration.workloads) {
    client.Await(Concat(KindAndName(workload), " to hold still"), [&] { return TryToStop(client, workload, whose); });
    if (StatefulSetType().Describes(workload)) DeleteOrphans(client, workload);
  }
  client.Await("the pods to stop", [&] { return OthersPodsOnClaims(client, migration).empty(); });
  for (const Json& workload : migration.workloads) client.Say(Concat(KindAndName(workload), " is stopped."));
}

void CheckStillStopped(const PlanClient& client, const Migration& migration) {
  for (const Json& workload : migration.workloads) {
    const Json live = LiveWorkload(client, workload);
    if (StatefulSetType().Describes(live) || ReplicasOf(live) > 0)
      throw RollbackNeeded(Concat("somebody else has started ", KindAndName(live), ", so the copy may be out of date"));
  }
  if (const auto pods = OthersPodsOnClaims(client, migration); !pods.empty())
    throw RollbackNeeded(
        Concat("somebody else has started pod ", NameOf(pods.front()), ", so the copy may be out of date"));
}

void StartWorkloads(const PlanClient& client, const Json::array_t& workloads) {
  for (const Json& workload : workloads)
    client.Await(Concat(KindAndName(workload), " to start"), [&] { return TryToStart(client, workload); });
  for (const Json& workload : workloads) {
    client.Await(Concat(KindAndName(workload), " to be ready"), [&] {
      const Json live = LiveWorkload(client, workload);
      return !live.is_null() && At(live, "status", "observedGeneration") == At(live, "metadata", "generation") &&
             ReadyReplicasOf(live) >= std::min(ReadyReplicasOf(workload), ReplicasOf(live));
    });
    client.Say(Concat(KindAndName(workload), ReadyReplicasOf(workload) > 0 ? " is ready." : " is started."));
  }
}

void LeaveStopped(const PlanClient& client, const Migration& migration) {
  for (const Json& workload : migration.workloads) {
    client.Await("its fields to get their owners back", [&] {
      return TryToRestoreFieldOwners(client, TypeOfWorkload(workload), LiveWorkload(client, workload), workload);
    });
    if (!StatefulSetType().Describes(workload)) continue;
    for (const Json& revision : client.List(RevisionType(), Concat(NameOf(workload), "-*"))) {
      const auto hash = Label(revision, "controller.kubernetes.io/hash");
      if (OwnersOf(revision).empty() && NameOf(revision) == Concat(NameOf(workload), "-", hash))
        client.Delete(RevisionType(), revision);
    }
  }
}

}  // namespace stateguard
