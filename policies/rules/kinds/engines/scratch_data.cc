// An emptyDir is deleted with its pod, so the rollout that gives a database its first PVC also erases what it has
// gathered. This reads the pod template, the replicas and the status of a workload.

#include "policies/engines/history.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Faults FindSwappedScratch(const Context& context) {
  const Json& before = *context.root->old_value;
  const Json& after = *context.root->new_value;
  if (!HasClaims(after)) return {};
  for (const auto& [old_container, new_container] : PairContainers(before, after)) {
    const Json& container = *new_container;
    const std::vector<Mount> earlier = MountsOf(before, *old_container);
    for (const Mount& mount : ClaimMountsOf(after, container)) {
      const auto old = std::ranges::find(earlier, mount.path, &Mount::path);
      if (old == earlier.end() || !old->is_empty_dir || LooksLikeScratch(*old)) continue;
      return {{.path = PathInContainer(container, "volumeMounts"),
               .change = Concat(Show(mount.path), " moves from an emptyDir to ", mount.place.disk),
               .protected_by = ""}};
    }
  }
  return {};
}

Faults FindLastPodRestarted(const Context& context) {
  const Json& before = *context.root->old_value;
  const Json& after = *context.root->new_value;
  const bool stops = ReplicasOf(after) == 0;
  // Several members may copy from each other, and OnDelete restarts nothing.
  const bool restarts = ReplicasOf(before) == 1 && At(after, "spec", "updateStrategy", "type") != "OnDelete" &&
                        !Same(At(before, "spec", "template"), At(after, "spec", "template"));
  if (!stops && !restarts) return {};
  for (const Database& database : DatabasesOf(*context.engines, before)) {
    const auto holds_it = [&](const Mount& mount) {
      return mount.is_empty_dir && IsWithin(database.place.folder, mount.path);
    };
    if (database.engine->cache || database.place.kind != DataPlace::Kind::kNowhere || database.KeepsData() ||
        database.container.Passes(database.engine->keeps_nothing) ||
        std::ranges::none_of(MountsOf(before, database.container.spec()), holds_it))
      continue;
    return {{.path = FieldPath::Parse(stops ? "spec.replicas" : "spec.template"),
             .change = stops ? "scaled to 0" : "changed, which restarts the only pod",
             .detail = Concat(database.engine->title, " keeps ", Show(database.place.folder), " in an emptyDir.")}};
  }
  return {};
}

Rule LoadScratchData(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  binder.Reads("spec.updateStrategy");
  return [](const Context& context) -> Faults {
    const Json& before = *context.root->old_value;
    if (ReplicasOf(before) == 0 || !IsReadyOrUnknown(before)) return {};
    const Faults swapped = FindSwappedScratch(context);
    return swapped.empty() ? FindLastPodRestarted(context) : swapped;
  };
}

}  // namespace

RuleKind ScratchDataKind() {
  return {
      .name = "scratch-data",
      .doc =
          "Reports an emptyDir that is swapped for a PVC, and the restart of the last pod of an engine on an emptyDir.",
      .keys = {},
      .operations = {Operation::kUpdate},
      .load = LoadScratchData,
      .skips_plain_rollouts = true};
}

}  // namespace stateguard
