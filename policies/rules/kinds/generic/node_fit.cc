// A pod that fits on no node stays Pending once it is replaced. This reads the selectors, affinities, tolerations and
// requests anywhere in a spec, and the nodes.

#include "policies/rules/kinds/generic/placement.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/storage/owned_objects.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool RaisesRequest(const Pair& resources) {
  return std::ranges::any_of(kComputeResources, [&](const char* name) {
    const Json& before = ComputeRequest(*resources.old_value, name);
    const Json& after = ComputeRequest(*resources.new_value, name);
    return before.is_null() ? !after.is_null() : std::is_gt(CompareSizes(after, before));
  });
}

// Returns the changed fields that can rule out nodes for existing pods.
std::vector<Pair> PlacementChanges(const Pair& spec) {
  std::vector<Pair> changes;
  WalkChanges(spec, [&](const Pair& pair) {
    const std::string name = LastField(pair.path);
    if (!pair.OnBothSides() || MentionsAny(name, {"backup", "restore", "job"}) || name.starts_with("init"))
      return false;
    const bool is_affinity = name == "nodeaffinity" || name == "podantiaffinity";
    if (!is_affinity && name != "nodeselector" && name != "tolerations" && name != "resources") {
      // A map that is added or removed as a whole is taken for a pool, unless it only wraps scheduling fields.
      const bool wraps =
          MentionsAny(name, {"affinity", "pod", "template", "spec", "placement", "scheduling", "config"});
      return wraps || (!pair.old_value->is_null() && !pair.new_value->is_null());
    }
    const bool is_same = is_affinity && Same(At(*pair.old_value, kRequiredTerms), At(*pair.new_value, kRequiredTerms));
    if (name == "resources" ? RaisesRequest(pair) : !is_same) changes.push_back(pair);
    return false;
  });
  return changes;
}

// Sets the resources of the container that has the entry's name, or the memory request of either side. Failing that, it
// takes the first container, where operators put the database.
void SetRequests(Json& pod, const Pair& change, const Json& resources) {
  if (Items(At(pod, "containers")).empty()) return;
  auto& containers = pod["containers"].get_ref<Json::array_t&>();
  const auto is_it = [&](const Json& container) {
    return Text(At(container, "name")) == change.key ||
           std::ranges::any_of(std::array{change.old_value, change.new_value}, [&](const Json* side) {
             return std::is_eq(
                 CompareSizes(ComputeRequest(At(container, "resources"), "memory"), ComputeRequest(*side, "memory")));
           });
  };
  const auto found = std::ranges::find_if(containers, is_it);
  FieldPath::Parse("resources").Set(found == containers.end() ? containers.front() : *found, resources);
}

// Applies one side of a change to a pod spec. Anything else that the operator has added to the pod stays.
void TakeSide(Json& pod, const Pair& change, const Json& side) {
  const std::string name = LastField(change.path);
  if (name == "resources") {
    SetRequests(pod, change, side);
  } else if (name == "nodeselector") {
    for (const Pair& label : ChildrenOf(change)) {
      const std::string& key = label.path.steps().back().name;
      FieldPath::Parse("nodeSelector").Field(key).Set(pod, Text(At(side, key)).empty() ? Null() : At(side, key));
    }
  } else if (name == "tolerations") {
    Json::array_t tolerations = Items(At(pod, "tolerations"));
    std::erase_if(tolerations, [&](const Json& each) { return Contains(Items(*change.old_value), each); });
    std::ranges::copy(Items(side), std::back_inserter(tolerations));
    FieldPath::Parse("tolerations").Set(pod, tolerations);
  } else {
    FieldPath::Parse(name == "nodeaffinity" ? "affinity.nodeAffinity" : "affinity.podAntiAffinity").Set(pod, side);
  }
}

// The pods of one workload, which the edit affects in the same way.
struct PodGroup {
  std::vector<const Json*> pods;
  std::vector<Pair> changes;
};

std::vector<PodGroup> PodGroupsOf(const Context& context, const std::vector<Pair>& changes) {
  const std::vector<const Json*> pods = OwnedObjects(context.storage(), *context.edit).Pods();
  std::map<std::string_view, PodGroup> groups;
  for (const Pair& change : changes) {
    std::vector<const Json*> named = NamedAfter(change.path, context.edit->name, pods);
    // A field that names no component applies to the database itself, and not to its proxies.
    const auto is_stateless = [](const Json* pod) { return ClaimsNamedBy(*pod).empty(); };
    if (!std::ranges::all_of(named, is_stateless)) std::erase_if(named, is_stateless);
    for (const Json* pod : named) {
      PodGroup& group = groups[Text(At(ControllerOf(*pod), "name"))];
      if (!Contains(group.pods, pod)) group.pods.push_back(pod);
      if (group.changes.empty() || group.changes.back().path != change.path) group.changes.push_back(change);
    }
  }
  std::vector<PodGroup> running;
  for (auto& [name, group] : groups) {
    const auto is_placed = [](const Json* pod) { return !Text(At(*pod, "spec", "nodeName")).empty(); };
    if (std::ranges::any_of(group.pods, is_placed)) running.push_back(std::move(group));
  }
  return running;
}

std::vector<PodToPlace> PodsToPlaceOf(const Context& context, const PodGroup& group, Side side) {
  std::vector<PodToPlace> candidates;
  for (const Json* pod : group.pods) {
    PodToPlace& candidate = candidates.emplace_back(PodToPlace{.spec = At(*pod, "spec")});
    for (const Pair& change : group.changes)
      TakeSide(candidate.spec, change, side == Side::kOld ? *change.old_value : *change.new_value);
    candidate.apart_by = ApartBy(candidate.spec, *pod);
    candidate.volumes = TiedVolumesOf(context.storage(), context.edit->ns, ClaimsNamedBy(*pod));
  }
  return candidates;
}

// A new resource has no pods yet, so each of its scheduling fields is tried by itself, on nodes without taints.
Faults FindUnplaceableFields(const Context& context) {
  Faults faults;
  WalkChanges(context.root->Field("spec"), [&](const Pair& pair) {
    const std::string name = LastField(pair.path);
    if (MentionsAny(name, {"backup", "restore", "job"}) || name.starts_with("init")) return false;
    if (name != "nodeaffinity" && name != "nodeselector" && name != "resources") return true;
    PodToPlace candidate{.spec = {{"containers", {Json::object()}}, {"tolerations", {{{"operator", "Exists"}}}}}};
    TakeSide(candidate.spec, pair, *pair.new_value);
    if (!IsHardToPlace(candidate.spec)) return false;
    const std::vector<const Json*> nodes = context.storage().List(NodeType(), "").objects;
    if (!nodes.empty() && !MakesNodesToOrder(nodes) && CountPlaceable({candidate}, nodes) == 0)
      faults.push_back({.path = pair.path, .change = "fits none of " + Counted(nodes.size(), "node"), .since = "0.3"});
    return false;
  });
  return faults;
}

Faults FindUnplaceablePods(const Context& context) {
  if (context.edit->operation == Operation::kCreate) return FindUnplaceableFields(context);
  const std::vector<Pair> changes = PlacementChanges(context.root->Field("spec"));
  if (changes.empty()) return {};
  Faults faults;
  for (const PodGroup& group : PodGroupsOf(context, changes)) {
    const std::vector<const Json*> nodes = context.storage().List(NodeType(), "").objects;
    if (MakesNodesToOrder(nodes)) break;
    std::vector<PodToPlace> candidates = PodsToPlaceOf(context, group, Side::kNew);
    const size_t placed = CountPlaceable(candidates, nodes);
    if (placed == candidates.size() || placed >= CountPlaceable(PodsToPlaceOf(context, group, Side::kOld), nodes))
      continue;
    for (PodToPlace& candidate : candidates) candidate.volumes.clear();
    const bool is_tied = CountPlaceable(candidates, nodes) > placed;
    faults.push_back(
        {.path = group.changes.front().path,
         .change = Concat("leaves room for ", std::to_string(placed), " of ", Counted(candidates.size(), "pod")),
         .detail = Concat("That counts ", NameOf(*group.pods.front()), " and its like on ",
                          Counted(nodes.size(), "node"), is_tied ? ", and where their PVs are tied." : ".")});
  }
  return faults;
}

Rule LoadNodeFit(const Config& /*policy*/, Binder& binder) {
  binder.Reads("spec");
  binder.ReadsStorage();
  binder.Reads(PodType());
  binder.Reads(NodeType());
  return FindUnplaceablePods;
}

}  // namespace

RuleKind NodeFitKind() {
  return {"node-fit",
          "Reports a changed node selector, required affinity, toleration or request after which fewer of a "
          "resource's pods fit on the nodes that exist, and one of a new resource that fits on none.",
          {},
          {Operation::kCreate, Operation::kUpdate},
          LoadNodeFit};
}

}  // namespace stateguard
