// An upgraded operator may restart every database that it runs, all at once. This reads a StatefulSet's pod template
// and status.

#include "policies/rules/rule.h"
#include "policies/rules/value_type.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A StatefulSet that is down, empty or part-way through a rollout may need this very change, so it is not held.
bool IsSettledAndHealthy(const Json& statefulset) {
  const Json& status = At(statefulset, "status");
  const auto count = [&](std::string_view field) { return Integer(At(status, field)).value_or(0); };
  const int64_t replicas = ReplicasOf(statefulset);
  const bool observed = count("observedGeneration") >= Integer(At(statefulset, "metadata", "generation")).value_or(0);
  // Under OnDelete the revisions can differ forever, so the count of updated replicas decides too.
  const bool rolling =
      Text(At(status, "updateRevision")) != Text(At(status, "currentRevision")) && count("updatedReplicas") < replicas;
  return replicas > 0 && count("readyReplicas") >= replicas && observed && !rolling;
}

// Only an image is shown, because any other value in a pod template can be a credential.
Fault OfTemplateChange(const Pair& leaf) {
  if (leaf.path.steps().back().name == "image") return Changed(leaf);
  if (leaf.old_value->is_null()) return {.path = leaf.path, .change = "added"};
  return {.path = leaf.path, .change = leaf.new_value->is_null() ? "removed" : "changed"};
}

Rule LoadPodTemplate(const Config& policy, Binder& binder) {
  binder.Reads("status");
  binder.Reads("spec.replicas");
  return [path = binder.Reads("spec.template"),
          requests = policy["restartAnnotations"].Strings()](const Context& context) {
    Faults faults;
    if (!IsSettledAndHealthy(*context.root->old_value)) return faults;
    const auto equal = [](const Pair& leaf) {
      return Contains(leaf.path.steps(), FieldPath::Step{.name = "resources"}) &&
             Equal(ValueType::kQuantity, *leaf.old_value, *leaf.new_value);
    };
    for (const Pair& change : Changes(*context.root, path)) {
      for (const auto& [name, value] : Members(At(*change.new_value, "metadata", "annotations"))) {
        const auto is_request = [&key = name](const std::string& glob) { return MatchesGlob(glob, key); };
        if (Text(value) != Annotation(*change.old_value, name) && std::ranges::any_of(requests, is_request))
          return faults;
      }
      for (const Pair& leaf : DifferingLeaves(change, equal)) faults.push_back(OfTemplateChange(leaf));
    }
    return faults;
  };
}

}  // namespace

RuleKind PodTemplateKind() {
  return {
      "pod-template",
      "Names what an operator changes in the pod template of a healthy StatefulSet. Findings count only where the "
      "restart hold is on and no edit is pending.",
      {{"restartAnnotations", "string[]", "Globs of the pod annotations through which somebody asks for a restart."}},
      {Operation::kUpdate},
      LoadPodTemplate,
      true};
}

}  // namespace stateguard
