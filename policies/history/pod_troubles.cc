#include "policies/history/troubles.h"
#include "policies/storage/claims.h"
#include "policies/storage/disks.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using Wait = Trouble::Wait;

std::string WhyPending(const Storage& storage, const Json& pod) {
  constexpr size_t kMaxBytes = 200;
  for (const std::string_view name : ClaimsNamedBy(pod)) {
    const Json& claim = storage.Get(ClaimType(), NamespaceOf(pod), name);
    if (claim.is_null()) return Concat("its PVC ", name, " does not exist");
    const Json& volume = storage.Get(VolumeType(), "", Text(At(claim, "spec", "volumeName")));
    if (const auto pin = PinOf(*storage.cluster, volume); pin && pin->reading.absent())
      return Concat("PV ", NameOf(volume), " of its PVC ", name, " is tied to node ", pin->node, ", which is gone");
  }
  for (const Json& condition : Items(At(pod, "status", "conditions"))) {
    // Only the scheduler writes this message.
    if (At(condition, "reason") == "Unschedulable") return OneLine(Text(At(condition, "message")), kMaxBytes);
  }
  return "";
}

std::optional<Trouble> TroubleOfContainer(const Json& pod, const Json& status, Outcome of_crash) {
  const auto reason = Text(At(status, "state", "waiting", "reason"));
  const int64_t restarts = AsCount(At(status, "restartCount"));
  const Json& last = At(status, At(status, "state", "terminated").is_null() ? "lastState" : "state", "terminated");
  const std::string name(Text(At(status, "name")));
  if (reason == "CrashLoopBackOff" || (restarts > 1 && At(status, "ready") != true && At(last, "exitCode") != 0)) {
    const std::string logs = Kubectl(NamespaceOf(pod), {"logs", std::string(NameOf(pod)), "-c", name});
    const std::string how = At(last, "reason") == "OOMKilled" ? "runs out of memory" : "crashes";
    // A database may restart once or twice while it waits for its peers.
    return Trouble{of_crash, restarts > 2 ? Wait::kBriefly : Wait::kAWhile,
                   Concat("Container ", name, " of pod ", NameOf(pod), " ", how, "; see ", AsCode(logs), ".")};
  }
  if (reason.empty() || reason == "ContainerCreating" || reason == "PodInitializing") return std::nullopt;
  return Trouble{Outcome::kStuck, Wait::kBriefly, Concat("Pod ", NameOf(pod), " cannot start: ", reason, ".")};
}

Trouble TroubleOfPod(const Storage& storage, const Json& pod, Outcome of_crash) {
  for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
    for (const Json& status : Items(At(pod, "status", list))) {
      if (auto trouble = TroubleOfContainer(pod, status, of_crash)) return *trouble;
    }
  }
  if (Text(At(pod, "spec", "nodeName")).empty()) {
    // An autoscaler takes a few minutes to bring a node.
    const std::string why = WhyPending(storage, pod);
    const bool is_for_good = why.ends_with("is gone") || why.ends_with("does not exist");
    return {Outcome::kStuck, is_for_good ? Wait::kBriefly : Wait::kLong,
            Concat("Pod ", NameOf(pod), " stays Pending", why.empty() ? "" : ": ", why, why.ends_with('.') ? "" : ".")};
  }
  // A database may take long to recover or to copy its data, and shows no progress meanwhile.
  const bool has_started =
      std::ranges::any_of(std::array{"initContainerStatuses", "containerStatuses"}, [&](const char* list) {
        return std::ranges::any_of(Items(At(pod, "status", list)),
                                   [](const Json& status) { return !At(status, "state", "running").is_null(); });
      });
  return {Outcome::kStuck, has_started ? Wait::kToTheEnd : Wait::kLong,
          Concat("Pod ", NameOf(pod),
                 has_started ? " runs, and does not turn ready." : " has a node, and does not start.")};
}

// A plain workload that is paused, partitioned or on OnDelete is meant to keep its pods. An operator replaces them, but
// not for every change of its template.
bool AwaitsRollout(const Json& workload, bool operator_must_restart) {
  const Json& spec = At(workload, "spec");
  const bool is_held = At(spec, "paused") == true ||
                       Integer(At(spec, "updateStrategy", "rollingUpdate", "partition")) > 0 ||
                       (At(spec, "updateStrategy", "type") == "OnDelete" && !operator_must_restart);
  const bool is_seen = At(workload, "status", "observedGeneration") >= At(workload, "metadata", "generation");
  return !is_seen || (!is_held && AsCount(At(workload, "status", "updatedReplicas")) < ReplicasOf(workload));
}

}  // namespace

Troubles TroublesOfPods(const Storage& storage, const Json& object, const Running& running, Expected expected) {
  constexpr size_t kMaxExplained = 3;
  Troubles troubles;
  for (const Json* pod : running.pods) {
    if (!IsReadyPod(*pod) && troubles.size() < kMaxExplained)
      troubles.push_back(TroubleOfPod(storage, *pod, expected.ready_pods ? Outcome::kDown : Outcome::kStuck));
  }
  if (!troubles.empty()) return troubles;
  for (const Json* workload : running.workloads) {
    const auto pods = std::ranges::count_if(running.pods, [&](const Json* pod) { return Controls(*workload, *pod); });
    const std::string describe = Kubectl(
        NamespaceOf(*workload), {"describe", Concat(Lower(Text(At(*workload, "kind"))), "/", NameOf(*workload))});
    if (pods < ReplicasOf(*workload)) {
      // A database may take minutes to stop, and its successor waits for that.
      const bool is_stopping = AsCount(At(*workload, "status", "replicas")) > pods;
      troubles.push_back({Outcome::kStuck, is_stopping ? Wait::kToTheEnd : Wait::kAWhile,
                          Concat(KindAndName(*workload), " has ", std::to_string(pods), " of ",
                                 Counted(static_cast<size_t>(ReplicasOf(*workload)), "pod"),
                                 ", and creates no more; see ", AsCode(describe), ".")});
    } else if (AwaitsRollout(*workload, expected.restart && workload != &object)) {
      troubles.push_back({Outcome::kStuck, Wait::kToTheEnd,
                          Concat("The rollout of ", KindAndName(*workload), " has stopped."),
                          "rollout of " + KindAndName(*workload)});
    }
  }
  return troubles;
}

Troubles TroublesOfOrphans(const Storage& storage, const Json& object) {
  if (!IsCustomGroup(ApiGroupOf(object))) return {};
  const auto names_it = [&](const auto& label) { return Text(label.second) == NameOf(object); };
  for (const Json* pod : storage.List(PodType(), NamespaceOf(object)).objects) {
    if (Label(*pod, "statefulset.kubernetes.io/pod-name").empty() || !ControllerOf(*pod).is_null() ||
        IsTerminating(*pod) || std::ranges::none_of(Members(At(*pod, "metadata", "labels")), names_it))
      continue;
    return {{Outcome::kStuck, Wait::kAWhile,
             Concat("Pod ", NameOf(*pod), " has lost its StatefulSet, and the operator has not created it again."),
             "orphans"}};
  }
  return {};
}

Troubles TroublesOfClaims(const Running& running) {
  Troubles troubles;
  for (const Json* claim : running.claims) {
    if (At(*claim, "status", "phase") != "Bound" || !std::is_lt(CompareSizes(CapacityOf(*claim), RequestOf(*claim))))
      continue;
    const auto failure = HowResizeFailed(*claim);
    // The disk has grown, and the filesystem follows when a pod next mounts it.
    if (!failure && !TrueCondition(*claim, "FileSystemResizePending").is_null()) continue;
    troubles.push_back({Outcome::kStuck, failure ? Wait::kAWhile : Wait::kLong,
                        Concat("PVC ", NameOf(*claim), " asks for ", Show(RequestOf(*claim)), " and stays at ",
                               Show(CapacityOf(*claim)), failure ? Concat(": ", *failure) : "", "."),
                        Concat("resize of ", NameOf(*claim), " to ", Show(RequestOf(*claim)))});
  }
  return troubles;
}

}  // namespace stateguard
