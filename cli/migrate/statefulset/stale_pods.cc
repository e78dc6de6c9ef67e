#include "cli/migrate/statefulset/stale_pods.h"

#include "cli/migrate/statefulset/replacement.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

int64_t OrdinalOfPod(const Json& pod) {
  return ParseInteger(NameOf(pod).substr(NameOf(pod).rfind('-') + 1)).value_or(-1);
}

// The lowest ordinal comes first, because the controller gets no further than the first pod that lacks a PVC.
std::vector<Json> PodsInOrder(const PlanClient& client, const Json& statefulset) {
  std::vector<Json> pods = client.List(PodType(), client.target().name + "-#");
  std::erase_if(pods, [&](const Json& pod) { return !Ordinals::Of(statefulset).Include(OrdinalOfPod(pod)); });
  std::ranges::sort(pods, {}, OrdinalOfPod);
  return pods;
}

bool LacksClaim(const Json& statefulset, const Json& pod) {
  return std::ranges::any_of(TemplatesOf(statefulset), [&](const Json& claim_template) {
    return !Contains(ClaimsNamedBy(pod), ClaimNameFor(statefulset, claim_template, OrdinalOfPod(pod)));
  });
}

bool IsStale(const Json& statefulset, const Json& pod) {
  return LacksClaim(statefulset, pod) ||
         Text(At(pod, "spec", "subdomain")) != Text(At(statefulset, "spec", "serviceName"));
}

// The controller replaces pods from the other end, and two must not be down at once.
bool IsRollingByItself(const Json& live, const std::vector<Json>& pods) {
  const Json& strategy = At(live, "spec", "updateStrategy");
  if (At(strategy, "type") == "OnDelete" ||
      std::ranges::any_of(pods, [&](const Json& pod) { return LacksClaim(live, pod); }))
    return false;
  const int64_t first = Ordinals::Of(live).begin + Integer(At(strategy, "rollingUpdate", "partition")).value_or(0);
  return At(live, "status", "observedGeneration") != At(live, "metadata", "generation") ||
         std::ranges::any_of(pods, [&](const Json& pod) {
           return OrdinalOfPod(pod) >= first &&
                  Label(pod, "controller-revision-hash") != Text(At(live, "status", "updateRevision"));
         });
}

// Replaces at most one pod, and returns whether all are new and ready.
bool ReplaceNextPod(const PlanClient& client) {
  bool is_done = false;
  client.Await("the pods to be ready", [&] {
    const Json live = ExistingStatefulSet(client);
    const std::vector<Json> pods = PodsInOrder(client, live);
    const auto is_up = [](const Json& pod) { return IsReadyPod(pod) && !IsTerminating(pod); };
    const bool are_all_up = std::ssize(pods) == ReplicasOf(live) && std::ranges::all_of(pods, is_up);
    if (IsRollingByItself(live, pods)) return false;
    for (const Json& pod : pods) {
      // A pod that is not ready serves nobody, so it can go at any time.
      if (!IsStale(live, pod) || IsTerminating(pod) || (IsReadyPod(pod) && !are_all_up)) continue;
      client.Delete(PodType(), pod);
      client.Say(Concat("Replacing pod ", NameOf(pod), "."));
      return true;
    }
    is_done = are_all_up;
    return is_done;
  });
  return is_done;
}

}  // namespace

std::optional<Step> StepToReplaceStalePods(const PlanClient& client, const Json& wanted) {
  std::vector<std::string> names;
  for (const Json& pod : PodsInOrder(client, wanted)) {
    if (IsStale(wanted, pod)) names.emplace_back(NameOf(pod));
  }
  if (names.empty()) return std::nullopt;
  return Step{{Concat("Restart the pods one at a time, each once all are ready: ", Abridged(names, names.size()))},
              [&client, most = 2 * ReplicasOf(wanted)] {
                for (int64_t replaced = 0; !ReplaceNextPod(client); ++replaced) {
                  if (replaced > most)
                    throw std::runtime_error("something changes the PVCs or Service of each new pod");
                }
              }};
}

}  // namespace stateguard
