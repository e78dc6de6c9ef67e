// An emptyDir is deleted with its pod, so a restart erases a database that has no other copy. This reads the fields of
// a spec that restart pods, and the resource's StatefulSet.

#include "policies/engines/database.h"
#include "policies/rules/kinds/generic/disk_fields.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/rules/rule.h"
#include "policies/rules/value_type.h"
#include "policies/storage/owned_objects.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Operators copy these fields into the pod template. They apply many others without a restart.
bool ReachesPods(const std::string& name) {
  constexpr std::array kFields = {"version",
                                  "tag",
                                  "resources",
                                  "env",
                                  "envfrom",
                                  "affinity",
                                  "nodeselector",
                                  "tolerations",
                                  "topologyspreadconstraints",
                                  "containers",
                                  "initcontainers",
                                  "volumes",
                                  "volumemounts",
                                  "priorityclassname",
                                  "serviceaccountname",
                                  "podmetadata",
                                  "podannotations",
                                  "podlabels",
                                  "podtemplate",
                                  "retention",
                                  "retentionsize",
                                  "retentionperiod",
                                  "loglevel",
                                  "logformat",
                                  "secrets",
                                  "configmaps",
                                  "externalurl",
                                  "routeprefix",
                                  "enablefeatures",
                                  "image",
                                  "imagename",
                                  "hostnetwork"};
  return Contains(kFields, name) || name.ends_with("args") || name.ends_with("securitycontext") ||
         name.ends_with("probe");
}

std::vector<Pair> ChangesThatRestart(const Pair& spec) {
  std::vector<Pair> changes;
  WalkChanges(spec, [&](const Pair& pair) {
    const std::string name = LastField(pair.path);
    const bool is_elsewhere =
        MentionsAny(name, {"backup", "ingress", "monitor", "restore", "job"}) || name == "service";
    if (is_elsewhere || !pair.OnBothSides()) return false;
    if (!ReachesPods(name)) return !pair.old_value->is_null() && !pair.new_value->is_null();
    if (!MeansTheSame(pair)) changes.push_back(pair);
    return false;
  });
  return changes;
}

// Drops the changes to components that declare disks. If the spec has disks and no scratch volume, it drops them all.
void DropThoseWithDisks(const Json& object, std::vector<Pair>& changes) {
  if (changes.empty()) return;
  const Json& spec = At(object, "spec");
  const bool has_scratch = MentionsAny(Lower(Dump(spec)), {"emptydir", "\"ephemeral"});
  if (!has_scratch && CountDisks(spec) > 0) changes.clear();
  if (!has_scratch) return;
  std::erase_if(changes, [&](const Pair& change) {
    const Json& part = change.path.Slice(0, change.path.steps().size() - 1).Get(object);
    return CountDisks(part) > 0 && !MentionsAny(Lower(Dump(part)), {"emptydir"});
  });
}

// Returns the emptyDir in which the first container keeps data, if the workload mounts no PVC.
std::string_view ScratchWithData(const EngineTable& engines, const Json& workload) {
  const Json& pod = PodSpecOf(workload);
  const auto is_cache = [](const Database& database) { return database.engine->cache; };
  if (HasClaims(workload) || std::ranges::any_of(DatabasesOf(engines, workload), is_cache)) return "";
  for (const Json* mount : FieldPath::Parse("containers[0].volumeMounts[*]").GetAll(pod)) {
    const auto name = Text(At(*mount, "name"));
    const auto is_it = [&](const Json& volume) {
      return Text(At(volume, "name")) == name && volume.contains("emptyDir");
    };
    const std::string said = Lower(Concat(name, " ", Text(At(*mount, "mountPath"))));
    const bool holds_data =
        MentionsAny(said, {"data", "-db ", "storage", "persistence"}) &&
        !MentionsAny(said, {"cache", "queue", "tmp", "temp", "conf", "log", "plugin", "cert", "tls", "agent"});
    if (holds_data && std::ranges::any_of(Items(At(pod, "volumes")), is_it)) return name;
  }
  return "";
}

struct ScratchRestart {
  std::vector<std::string> kinds_without_copies;

  Faults operator()(const Context& context) const {
    const Edit& edit = *context.edit;
    if (At(edit.new_object, "spec", "paused") == true) return {};
    std::vector<Pair> changes = ChangesThatRestart(context.root->Field("spec"));
    DropThoseWithDisks(edit.old_object, changes);
    if (changes.empty()) return {};
    const std::vector<const Json*> workloads = OwnedObjects(context.storage(), edit).Workloads();
    for (const Pair& change : changes) {
      for (const Json* set : NamedAfter(change.path, edit.name, workloads)) {
        const int64_t replicas = ReplicasOf(*set);
        const bool has_copies = replicas > 1 && !Contains(kinds_without_copies, edit.kind);
        const bool runs = replicas > 0 && (IsEmpty(At(*set, "status")) || At(*set, "status", "readyReplicas") > 0);
        const auto volume = runs && !has_copies ? ScratchWithData(*context.engines, *set) : "";
        if (volume.empty()) continue;
        return {{.path = change.path,
                 .change = "changed, which restarts the pods",
                 .detail = Concat(KindAndName(*set), " keeps its data in the emptyDir ", volume, ".")}};
      }
    }
    return {};
  }
};

Rule LoadScratchRestart(const Config& policy, Binder& binder) {
  binder.Reads("spec");
  binder.Reads(StatefulSetType());
  binder.Reads(DeploymentType());
  return ScratchRestart{policy["withoutCopies"].Strings()};
}

}  // namespace

RuleKind ScratchRestartKind() {
  return {
      "scratch-restart",
      "Reports an edit that restarts a resource's only pod, if that pod keeps its data in an emptyDir.",
      {{"withoutCopies", "string[]", "Kinds whose pods do not copy from each other, so that several are no safer."}},
      {Operation::kUpdate},
      LoadScratchRestart};
}

}  // namespace stateguard
