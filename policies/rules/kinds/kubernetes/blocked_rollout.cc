// A StatefulSet that starts its pods in order replaces none of them while one is not ready, so a corrected template
// never reaches the pod that it was meant to cure. This reads the StatefulSet's template, strategy and status, and its
// pods.

#include "policies/model/selector.h"
#include "policies/rules/rule.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns "" for a pod that is ready, or that may only be slow to start.
std::string WhyPodIsStuck(const Json& pod, Time now) {
  if (IsReadyPod(pod) || IsTerminating(pod)) return "";
  for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
    for (const Json& status : Items(At(pod, "status", list))) {
      const auto reason = Text(At(status, "state", "waiting", "reason"));
      if (!reason.empty() && reason != "ContainerCreating" && reason != "PodInitializing") return Show(reason);
      if (Integer(At(status, "restartCount")) > 1 && At(status, "ready") != true) return "restarting";
    }
  }
  for (const Json& condition : Items(At(pod, "status", "conditions"))) {
    if (At(condition, "reason") == "Unschedulable") return "Unschedulable";
  }
  return At(pod, "status", "phase") == "Pending" && IsOlderThan(pod, std::chrono::minutes(5), now) ? "Pending" : "";
}

Faults FindBlockingPods(const Context& context) {
  const Json& before = *context.root->old_value;
  const Json& spec = At(*context.root->new_value, "spec");
  if (IsEmpty(At(before, "status")) || AsCount(At(before, "status", "readyReplicas")) >= ReplicasOf(before) ||
      At(spec, "podManagementPolicy") == "Parallel" || At(spec, "updateStrategy", "type") == "OnDelete" ||
      Same(At(before, "spec", "template"), At(spec, "template")))
    return {};
  const Query query{.type = PodType(),
                    .ns = context.edit->ns,
                    .name = context.edit->name + "-#",
                    .labels = AsLabels(At(spec, "selector", "matchLabels"))};
  const int64_t partition = AsCount(At(spec, "updateStrategy", "rollingUpdate", "partition"));
  const Ordinals ordinals = Ordinals::Of(*context.root->new_value);
  for (const Json* pod : context.cluster->Read(query).objects) {
    const auto name = NameOf(*pod);
    const int64_t ordinal = ParseInteger(name.substr(name.rfind('-') + 1)).value_or(0);
    const std::string reason = WhyPodIsStuck(*pod, context.edit->time);
    if (reason.empty() || !ordinals.Include(ordinal) || ordinal - ordinals.begin < partition) continue;
    return {{.path = FieldPath::Parse("spec.template"),
             .change = Concat("does not reach pod ", name, " (", reason, ")"),
             .after = std::string(name)}};
  }
  return {};
}

Rule LoadBlockedRollout(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  for (const char* path : {"spec.podManagementPolicy", "spec.updateStrategy", "spec.ordinals"}) binder.Reads(path);
  binder.Reads(PodType());
  return FindBlockingPods;
}

}  // namespace

RuleKind BlockedRolloutKind() {
  return {.name = "blocked-rollout",
          .doc = "Reports a new pod template that an ordered StatefulSet cannot roll out past the broken pod `{new}`.",
          .keys = {},
          .operations = {Operation::kUpdate},
          .load = LoadBlockedRollout,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
