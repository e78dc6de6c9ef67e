#include "policies/engines/history.h"

#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

int64_t StatusCount(const Json& workload, std::string_view field) {
  return Integer(At(workload, "status", field)).value_or(0);
}

// Reports whether the workload's last rollout finished, whatever has happened to the pods since.
bool HasRolledOut(const Json& workload) {
  const Json& status = At(workload, "status");
  if (StatefulSetType().Describes(workload)) return At(status, "currentRevision") == At(status, "updateRevision");
  return std::ranges::any_of(Items(At(status, "conditions")), [](const Json& condition) {
    return At(condition, "type") == "Progressing" && At(condition, "reason") == "NewReplicaSetAvailable";
  });
}

std::optional<VersionRange> VersionIn(const EngineTable& table, const Database& stored, const Json& other) {
  const std::vector<Database> databases = (stored.engine->is_extension ? ExtensionsOf : DatabasesOf)(table, other);
  const Database* same = Counterpart(stored, databases);
  return same == nullptr ? std::nullopt : same->version;
}

// Returns the version that the ready pods run, or nothing if no ready pod has a known version.
std::optional<LastRun> OfReadyPods(const Storage& storage, const EngineTable& table, std::string_view ns,
                                   const Database& stored, const VersionRange& wanted) {
  std::vector<VersionRange> running;
  for (const Json* pod : DependentsOf(storage, PodType(), ns, *stored.workload)) {
    if (auto version = VersionIn(table, stored, *pod); version && IsReadyPod(*pod))
      running.push_back(std::move(*version));
  }
  if (running.empty()) return std::nullopt;
  // Half-way through a rollout, some files are of each version.
  const auto other =
      std::ranges::find_if(running, [&](const VersionRange& version) { return !version.Overlaps(wanted); });
  const auto is_wanted = [&](const VersionRange& version) { return version.Overlaps(wanted); };
  return other == running.end() ? LastRun{wanted} : LastRun{*other, std::ranges::none_of(running, is_wanted)};
}

}  // namespace

bool IsReadyOrUnknown(const Json& workload) {
  return IsEmpty(At(workload, "status")) || StatusCount(workload, "readyReplicas") > 0;
}

bool HasSettled(const Json& workload) {
  const int64_t ready = StatusCount(workload, "readyReplicas");
  const bool is_observed =
      Integer(At(workload, "metadata", "generation")).value_or(0) <= StatusCount(workload, "observedGeneration");
  return ready > 0 && is_observed && ready == StatusCount(workload, "replicas") &&
         ready == StatusCount(workload, "updatedReplicas");
}

int64_t NumberOfRevision(const Json& revision) {
  return Integer(At(revision, "revision"))
      .value_or(ParseInteger(Annotation(revision, "deployment.kubernetes.io/revision")).value_or(0));
}

std::vector<Json> EarlierRevisions(const Storage& storage, std::string_view ns, const Json& workload) {
  const bool is_statefulset = StatefulSetType().Describes(workload);
  std::vector<const Json*> stored =
      DependentsOf(storage, is_statefulset ? RevisionType() : ReplicaSetType(), ns, workload);
  std::ranges::stable_sort(stored, std::greater(), [](const Json* revision) { return NumberOfRevision(*revision); });
  std::vector<Json> revisions;
  for (const Json* revision : stored) {
    Json& copy = revisions.emplace_back(Json::object());
    copy["metadata"]["name"] = NameOf(*revision);
    copy["spec"]["template"] = At(is_statefulset ? At(*revision, "data") : *revision, "spec", "template");
    copy["spec"]["volumeClaimTemplates"] = TemplatesOf(workload);
  }
  return revisions;
}

LastRun VersionThatLastRan(const Storage& storage, const EngineTable& table, std::string_view ns,
                           const Database& stored, const VersionRange& wanted) {
  const Json& workload = *stored.workload;
  const VersionRange present = stored.version.value_or(wanted);
  // If the engine refuses the step from `wanted` to `present`, the edit may be the rollback of that failed step.
  const Refusal* way_here = stored.engine->Refuses(wanted, present);
  const bool may_have_failed =
      way_here != nullptr && !way_here->only_warns && BringsUpgradeStep(stored) != Truth::kTrue;
  if (IsEmpty(At(workload, "status"))) return {present, !(may_have_failed && present.low > wanted.low)};
  if (HasSettled(workload)) return {present};
  if (auto ready = OfReadyPods(storage, table, ns, stored, wanted)) return *ready;

  std::optional<VersionRange> earlier;
  std::optional<VersionRange> current;
  for (const Json& revision : EarlierRevisions(storage, ns, workload)) {
    const auto version = VersionIn(table, stored, revision);
    if (version && !earlier && !version->Overlaps(present)) earlier = version;
    if (NameOf(revision) == Text(At(workload, "status", "currentRevision"))) current = version;
  }
  const bool is_ready = StatusCount(workload, "readyReplicas") > 0;
  if (!HasRolledOut(workload)) {
    if (current) return {*current};
    if (earlier) return {*earlier, !is_ready};
    return {present, is_ready && !StatefulSetType().Describes(workload)};
  }
  // A pod without a probe is ready for a moment before it crashes, and that ends a rollout. So does a scale to 0.
  const bool is_stopped = At(workload, "spec", "replicas") == 0;
  const bool may_be_undoing =
      earlier ? earlier->Overlaps(wanted) && may_have_failed : !is_stopped && wanted.Precedes(present);
  return {present, is_ready || !may_be_undoing};
}

}  // namespace stateguard
