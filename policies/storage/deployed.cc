#include "policies/storage/deployed.h"

#include "policies/model/helm_release.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

enum class Deployer : uint8_t { kApplication, kApplicationSet, kKustomization, kHelmRelease, kHelmChart, kNone };

Deployer DeployerOf(const Json& resource) {
  const auto found =
      std::ranges::find_if(DeployerTypes(), [&](const ResourceType& type) { return type.Describes(resource); });
  return static_cast<Deployer>(found - DeployerTypes().begin());
}

// A deployer may name hundreds of objects, so a namespaced kind is listed once, and that list answers each read by
// name. Cluster-scoped objects are only read by name, because stateguard may not be allowed to list Namespaces.
void AddListed(const Storage& storage, std::string_view group, std::string_view kind, std::string_view ns,
               std::string_view name, std::vector<const Json*>& objects) {
  const auto& types = storage.facts->judged_deletes;
  const auto type =
      std::ranges::find_if(types, [&](const ResourceType& each) { return each.group == group && each.kind == kind; });
  if (type == types.end()) return;
  if (type->namespaced && !ns.empty()) std::ignore = storage.List(*type, ns);
  if (const Json& object = storage.Get(*type, ns, name); !object.is_null()) objects.push_back(&object);
}

// Prune=false holds only for a sync. In a cascading delete, Argo CD spares CRDs and what has Delete=false or Helm's
// keep policy (controller/appcontroller.go, shouldBeDeleted).
std::vector<const Json*> PrunedByArgo(const Storage& storage, const Json& application) {
  const Json& destination = At(application, "spec", "destination");
  const bool is_here = Text(At(destination, "server")).starts_with("https://kubernetes.default.svc") ||
                       At(destination, "name") == "in-cluster";
  if (!is_here || !HasResourcesFinalizer(application)) return {};
  std::vector<const Json*> objects;
  for (const Json& entry : Items(At(application, "status", "resources"))) {
    AddListed(storage, Text(At(entry, "group")), Text(At(entry, "kind")), Text(At(entry, "namespace")),
              Text(At(entry, "name")), objects);
  }
  std::erase_if(objects, [](const Json* object) {
    const auto options = Split(Annotation(*object, "argocd.argoproj.io/sync-options"), ',');
    return DefinitionType().Describes(*object) || IsKeptByHelm(*object) || Contains(options, "Delete=false") ||
           Contains(options, "Delete=confirm");
  });
  return objects;
}

std::vector<const Json*> ApplicationsOfSet(const Storage& storage, const Json& set) {
  std::vector<const Json*> applications = storage.List(DeployerTypes().front(), NamespaceOf(set)).objects;
  std::erase_if(applications, [&](const Json* application) { return !RefersTo(ControllerOf(*application), set); });
  return applications;
}

// Flux writes each entry as NAMESPACE_NAME_GROUP_KIND.
std::vector<const Json*> StoredDataIn(const Storage& storage, const Json& resource) {
  std::vector<const Json*> objects;
  for (const Json& entry : Items(At(resource, "status", "inventory", "entries"))) {
    const auto id = Text(At(entry, "id"));
    if (std::ranges::count(id, '_') != 3) continue;
    const size_t name = id.find('_') + 1;
    const size_t group = id.find('_', name) + 1;
    const size_t kind = id.rfind('_') + 1;
    AddListed(storage, id.substr(group, kind - group - 1), id.substr(kind), id.substr(0, name - 1),
              id.substr(name, group - name - 1), objects);
  }
  return objects;
}

bool FluxLeavesAllAlone(const Json& resource) {
  return At(resource, "spec", "suspend") == true || !At(resource, "spec", "kubeConfig").is_null();
}

std::vector<const Json*> PrunedByKustomization(const Storage& storage, const Json& kustomization) {
  const auto policy = Text(At(kustomization, "spec", "deletionPolicy"));
  const bool prunes =
      policy.empty() || policy == "MirrorPrune" ? At(kustomization, "spec", "prune") == true : policy != "Orphan";
  if (!prunes || FluxLeavesAllAlone(kustomization)) return {};
  std::vector<const Json*> objects = StoredDataIn(storage, kustomization);
  std::erase_if(objects, [&](const Json* object) {
    const auto says = [&](std::string_view name, std::string_view value) {
      const std::string key = Concat("kustomize.toolkit.fluxcd.io/", name);
      return Lower(Label(*object, key)) == value || Lower(Annotation(*object, key)) == value;
    };
    // Flux leaves an object that another Kustomization has taken over.
    const auto owner = Label(*object, "kustomize.toolkit.fluxcd.io/name");
    return says("prune", "disabled") || says("reconcile", "disabled") || says("ssa", "ignore") ||
           (!owner.empty() && owner != NameOf(kustomization));
  });
  return objects;
}

// Helm's own list is in a Secret, which stateguard does not read, so the objects are found by what Helm stamps on them.
std::vector<const Json*> UninstalledWith(const Storage& storage, const Json& resource) {
  const auto release = HelmReleaseOf(resource);
  if (!release || FluxLeavesAllAlone(resource)) return {};
  std::vector<const Json*> objects = StoredDataIn(storage, resource);
  const bool has_inventory = !Items(At(resource, "status", "inventory", "entries")).empty();
  const std::string ns = release->ns.empty() ? std::string(NamespaceOf(resource)) : release->ns;
  const auto is_of_release = [&](const Json* object) {
    return OwnersOf(*object).empty() && (Annotation(*object, "meta.helm.sh/release-name") == release->name ||
                                         (Label(*object, "helm.toolkit.fluxcd.io/name") == NameOf(resource) &&
                                          Label(*object, "helm.toolkit.fluxcd.io/namespace") == NamespaceOf(resource)));
  };
  for (const ResourceType& type : storage.facts->judged_deletes) {
    if (has_inventory || !type.namespaced || ns.empty()) continue;
    std::ranges::copy_if(storage.ListIfInstalled(type, ns).objects, std::back_inserter(objects), is_of_release);
  }
  std::erase_if(objects, [](const Json* object) { return IsKeptByHelm(*object); });
  return objects;
}

}  // namespace

const std::vector<ResourceType>& DeployerTypes() {
  static const std::vector<ResourceType> kTypes = {
      {.group = "argoproj.io", .kind = "Application", .resource = "applications"},
      {.group = "argoproj.io", .kind = "ApplicationSet", .resource = "applicationsets"},
      {.group = "kustomize.toolkit.fluxcd.io", .kind = "Kustomization", .resource = "kustomizations"},
      {.group = "helm.toolkit.fluxcd.io", .kind = "HelmRelease", .resource = "helmreleases"},
      {.group = "helm.cattle.io", .kind = "HelmChart", .resource = "helmcharts"}};
  return kTypes;
}

std::vector<const Json*> PrunedWith(const Storage& storage, const Json& resource) {
  switch (DeployerOf(resource)) {
    case Deployer::kApplication: return PrunedByArgo(storage, resource);
    case Deployer::kApplicationSet: return ApplicationsOfSet(storage, resource);
    case Deployer::kKustomization: return PrunedByKustomization(storage, resource);
    case Deployer::kHelmRelease:
    case Deployer::kHelmChart: return UninstalledWith(storage, resource);
    case Deployer::kNone: break;
  }
  return {};
}

std::string HowToDeleteAlone(const Json& resource) {
  const Deployer deployer = DeployerOf(resource);
  if (deployer == Deployer::kNone || deployer == Deployer::kHelmChart) return "";
  const ResourceType& type = DeployerTypes().at(static_cast<size_t>(deployer));
  const std::string target = Concat(type.resource, ".", type.group, "/", NameOf(resource));
  if (deployer == Deployer::kApplicationSet)
    return Concat("To keep its Applications, use ",
                  AsCode(Kubectl(NamespaceOf(resource), {"delete", target, "--cascade=orphan"})), ".");
  const char* patch =
      deployer == Deployer::kApplication ? R"({"metadata":{"finalizers":null}})" : R"({"spec":{"suspend":true}})";
  return Concat("To keep what it has deployed, first run ",
                AsCode(Kubectl(NamespaceOf(resource), {"patch", target, "--type=merge", "-p", patch})), ".");
}

}  // namespace stateguard
