#include "policies/scan/scan.h"

#include "policies/admit/rule_on.h"
#include "policies/scan/exposure.h"
#include "policies/scan/inventory.h"
#include "policies/storage/claims.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Projection ProjectionOf(std::initializer_list<std::string_view> paths) {
  Projection projection;
  for (const std::string_view path : {"apiVersion", "kind", "metadata.name", "metadata.namespace", "metadata.labels",
                                      "metadata.uid", "metadata.deletionTimestamp", "metadata.creationTimestamp"}) {
    projection.Add(FieldPath::Parse(path));
  }
  for (const std::string_view key :
       {kProtectSwitch, kDisposableSwitch, kTrashSwitch, std::string_view("meta.helm.sh/release-name"),
        std::string_view("helm.sh/resource-policy")})
    projection.Add(FieldPath::Parse("metadata.annotations").Field(key));
  for (const std::string_view path : paths) projection.Add(FieldPath::Parse(path));
  return projection;
}

// Only the kinds of which a cluster has thousands are slimmed.
const Projection* SlimProjection(std::string_view group, std::string_view kind) {
  static const std::map<std::string_view, Projection> kProjections = {
      {"StatefulSet", ProjectionOf({"metadata.ownerReferences", "spec.volumeClaimTemplates", "spec.replicas",
                                    "spec.ordinals", "spec.persistentVolumeClaimRetentionPolicy", "spec.serviceName",
                                    "spec.template.spec.volumes", "status.readyReplicas"})},
      {"Deployment", ProjectionOf({"metadata.ownerReferences", "spec.replicas", "spec.template.spec.volumes",
                                   "status.readyReplicas"})},
      {"DaemonSet", ProjectionOf({"spec.template.spec.volumes"})},
      {"CronJob", ProjectionOf({"spec.jobTemplate.spec.template.spec.volumes"})},
      {"Pod", ProjectionOf({"spec.volumes"})},
      {"PersistentVolumeClaim",
       ProjectionOf({R"(metadata.annotations["volume.beta.kubernetes.io/storage-class"])",
                     R"(metadata.annotations["volume.kubernetes.io/storage-provisioner"])", "metadata.ownerReferences",
                     "spec.storageClassName", "spec.volumeName", "spec.resources", "status.phase", "status.capacity",
                     "status.conditions", "status.allocatedResourceStatuses"})},
      {"PersistentVolume", ProjectionOf({"spec.claimRef.name", "spec.claimRef.namespace", "spec.claimRef.uid",
                                         "spec.persistentVolumeReclaimPolicy", "spec.nodeAffinity", "spec.csi.driver",
                                         "status.phase", R"(metadata.annotations["stateguard.dev/trash-notes"])"})},
      {"Node", ProjectionOf({})},
  };
  const auto found = kProjections.find(kind);
  return found == kProjections.end() || IsCustomGroup(group) ? nullptr : &found->second;
}

bool IsInNamespace(const Json& object, const std::string& ns) {
  const auto own = At(object, "kind") == "PersistentVolume" ? Text(At(object, "spec", "claimRef", "namespace"))
                                                            : NamespaceOf(object);
  return ns.empty() || own.empty() || own == ns;
}

}  // namespace

Decision ScanObject(const Catalog& catalog, const Json& object, ClusterReader& cluster, Time now) {
  Edit edit = EditBetween(nullptr, object);
  edit.operation = Operation::kScan;
  edit.time = now;
  const GuardedKind* guarded = catalog.KindOf(edit);
  if (guarded == nullptr && IsCustomGroup(edit.group)) guarded = &catalog.generic_checks();
  if (guarded == nullptr || IsTerminating(object)) return {};
  Evaluation evaluation = Evaluate(catalog, *guarded, edit, cluster,
                                   [](const ActivePolicy& active) { return active.action != Verdict::kAllow; });
  Decision decision{.omitted = evaluation.omitted, .gaps = std::move(evaluation.gaps)};
  for (const FindingPtr& finding : evaluation.findings)
    decision.verdict = std::max(decision.verdict, decision.rulings.emplace_back(RuleOn(finding, {})).verdict);
  decision.subject = SubjectOf(edit.kind, edit);
  decision.involved = ReferenceTo(object);
  return decision;
}

std::set<ResourceType> TypesToScan(const Catalog& catalog) {
  std::set<ResourceType> types = {StatefulSetType(), NodeType(), NamespaceType(), StorageClassType()};
  types.insert(ReleaseTypes().begin(), ReleaseTypes().end());
  for (const auto& [key, guarded] : catalog.kinds()) {
    for (const ActivePolicy& active : guarded.policies) {
      if (!Contains(active.policy->operations, Operation::kScan)) continue;
      types.insert(guarded.match.type);
      types.merge(active.policy->AllUses().types);
      types.insert(active.pack->uses.types.begin(), active.pack->uses.types.end());
    }
  }
  // A PVC with a pack's labels is in use while that resource exists.
  for (const OwnerLabels& owner : catalog.storage_facts().owners) types.insert(owner.type);
  // Two packs may name one kind, with and without its version.
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(types, [&](const ResourceType& type) { return !seen.emplace(type.group, type.kind).second; });
  return types;
}

Json SlimForScan(const Catalog& catalog, const Json& object) {
  const auto group = ApiGroupOf(object);
  const auto kind = Text(At(object, "kind"));
  const Projection* slim = SlimProjection(group, kind);
  if (slim == nullptr) {
    Json whole = object;
    FieldPath::Parse("metadata.managedFields").Set(whole, nullptr);
    FieldPath::Parse("metadata.annotations").Field(kLastApplied).Set(whole, nullptr);
    return whole;
  }
  Projection projection = *slim;
  // Most Deployments have no PVC, and no policy asks about those.
  const bool is_stateless = kind == DeploymentType().kind && !HasClaims(object);
  if (const GuardedKind* guarded = catalog.Listed(group, kind); guarded != nullptr && !is_stateless)
    projection.Add(guarded->reads(false).Of(Operation::kScan));
  Json part = projection.Apply(object);
  if ((kind == StatefulSetType().kind || kind == DeploymentType().kind) && !is_stateless)
    part["runs"] = EngineOfWorkload(catalog.engines(), object);
  // Of a pod's volumes only the PVCs matter, and most pods have none.
  if (const Json& volumes = At(PodSpecOf(part), "volumes"); volumes.is_array()) {
    std::erase_if(const_cast<Json&>(volumes).get_ref<Json::array_t&>(),
                  [](const Json& volume) { return At(volume, "persistentVolumeClaim").is_null(); });
  }
  if (kind == ClaimType().kind && !IsResizing(part)) FieldPath::Parse("metadata.managedFields").Set(part, nullptr);
  if (kind == PodType().kind && ClaimsNamedBy(part).empty()) return nullptr;
  return part;
}

std::map<ResourceType, size_t> UnguardedOwners(const Catalog& catalog, ObjectStore& cluster, const std::string& ns) {
  std::map<ResourceType, size_t> kinds;
  for (const ResourceType* owned : {&StatefulSetType(), &ClaimType()}) {
    for (const Json* object : cluster.Read({.type = *owned, .ns = ns}).objects) {
      const ResourceType type = ResourceType::Of(ControllerOf(*object));
      if (IsCustomGroup(type.group) && catalog.Listed(type.group, type.kind) == nullptr)
        kinds[type] += owned == &StatefulSetType() ? 1 : 0;
    }
  }
  return kinds;
}

ScanReport Scan(const Catalog& catalog, ObjectStore& cluster, const std::string& ns, Time now,
                const std::function<void(const Decision&)>& sink) {
  ScanReport report;
  for (const auto& [key, guarded] : catalog.kinds()) {
    if (!guarded.Judges(Operation::kScan)) continue;
    for (const Json* object : cluster.Read({.type = guarded.match.type}).objects) {
      if (!IsInNamespace(*object, ns)) continue;
      ++report.objects;
      sink(ScanObject(catalog, *object, cluster, now));
    }
  }
  report.unguarded = UnguardedOwners(catalog, cluster, ns);
  for (const auto& [type, count] : report.unguarded) {
    for (const Json* object : cluster.Read({.type = type, .ns = ns}).objects) {
      ++report.objects;
      sink(ScanObject(catalog, *object, cluster, now));
    }
  }
  return report;
}

}  // namespace stateguard
