// A pod stays Pending if no node both suits it and can reach its PVs, and a StatefulSet has stopped the old pod by
// then. This reads a workload's selectors, affinities, tolerations and requests, its PVs, and the nodes.

#include "policies/rules/kinds/generic/placement.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/rules/rule.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the first field of the pod spec that differs and has a say in where the pod runs.
std::optional<FieldPath> ChangedPlacement(const Pair& pod) {
  for (const char* path : {"nodeSelector", "nodeName", "affinity.nodeAffinity", "affinity.podAntiAffinity",
                           "tolerations", "containers[name].resources"}) {
    for (const Pair& field : Expand(pod, FieldPath::Parse(path))) {
      if (!MeansTheSame(field)) return field.path;
    }
  }
  return std::nullopt;
}

// Returns the pods of `workload` as they would be with the template of `side`.
std::vector<PodToPlace> ReplicasAsPodsToPlace(const Context& context, const Json& workload, const Json& side) {
  // Each pod may cost two lookups, and the first pods stand for the rest.
  constexpr int64_t kMaxPods = 16;
  const Ordinals ordinals = Ordinals::Of(workload);
  std::vector<PodToPlace> replicas;
  for (int64_t i = ordinals.begin; i < std::min(ordinals.end, ordinals.begin + kMaxPods); ++i) {
    std::vector<std::string> own;
    for (const Json& each : TemplatesOf(workload)) own.push_back(ClaimNameFor(workload, each, i));
    std::vector<std::string_view> claims = ClaimsNamedBy(workload);
    claims.insert(claims.end(), own.begin(), own.end());
    replicas.push_back({.spec = PodSpecOf(side),
                        .volumes = TiedVolumesOf(context.storage(), context.edit->ns, claims),
                        .apart_by = ApartBy(PodSpecOf(side), At(side, "spec", "template")),
                        .is_template = true});
  }
  return replicas;
}

Faults FindUnplaceableReplicas(const Context& context) {
  const Json& after = *context.root->new_value;
  const bool is_new = !context.root->in_old;
  if (!HasClaims(after) || (is_new && !IsHardToPlace(PodSpecOf(after)))) return {};
  const auto field = ChangedPlacement(context.root->Field("spec").Field("template").Field("spec"));
  if (!field) return {};
  const std::vector<const Json*> nodes = context.storage().List(NodeType(), "").objects;
  if (nodes.empty()) return {};
  std::vector<PodToPlace> replicas = ReplicasAsPodsToPlace(context, after, after);
  const size_t placed = CountPlaceable(replicas, nodes);
  if (placed == replicas.size() ||
      (!is_new && placed >= CountPlaceable(ReplicasAsPodsToPlace(context, after, *context.root->old_value), nodes)))
    return {};
  const auto tied = std::ranges::find_if(replicas, [&](const PodToPlace& replica) {
    return !replica.volumes.empty() && CountPlaceable({replica}, nodes) == 0;
  });
  const std::string volume(tied == replicas.end() ? "" : NameOf(*tied->volumes.front()));
  for (PodToPlace& replica : replicas) replica.volumes.clear();
  const bool is_tied = !volume.empty() && CountPlaceable(replicas, nodes) > placed;
  if (!is_tied && MakesNodesToOrder(nodes)) return {};
  return {{.path = *field,
           .change = Concat("leaves room for ", std::to_string(placed), " of ", Counted(replicas.size(), "pod")),
           .detail = is_tied ? Concat("No node that suits the pod can reach PV ", volume, ".")
                             : Concat("That counts ", Counted(nodes.size(), "node"), "."),
           .remedy = is_tied ? "Keep the PV's node among the choices, or copy the data to a PVC on the new node first."
                             : ""}};
}

Rule LoadWorkloadFit(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  binder.Reads("spec.ordinals");
  for (const ResourceType* type : {&ClaimType(), &VolumeType(), &NodeType()}) binder.Reads(*type);
  return FindUnplaceableReplicas;
}

}  // namespace

RuleKind WorkloadFitKind() {
  return {.name = "workload-fit",
          .doc = "Reports a workload with PVCs whose pods do not all fit on the nodes that can reach their PVs.",
          .keys = {},
          .operations = {Operation::kCreate, Operation::kUpdate},
          .load = LoadWorkloadFit,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
