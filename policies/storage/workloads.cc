#include "policies/storage/workloads.h"

#include <set>

#include "policies/model/selector.h"
#include "policies/storage/claims.h"
#include "policies/storage/disposable.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// The StatefulSet is read by name, since a list for each PVC would make a scan quadratic.
const Json& StatefulSetOfTemplateClaim(const Storage& storage, std::string_view ns, std::string_view claim_name) {
  if (!MatchesGlob("*-#", claim_name)) return Null();
  const auto stem = claim_name.substr(0, claim_name.rfind('-'));
  for (size_t dash = stem.find('-'); dash != std::string_view::npos; dash = stem.find('-', dash + 1)) {
    const Json& statefulset = storage.Get(StatefulSetType(), ns, stem.substr(dash + 1));
    if (ReplicaOfClaim(statefulset, claim_name)) return statefulset;
  }
  return Null();
}

}  // namespace

const Json& PodSpecOf(const Json& workload) {
  if (Text(At(workload, "kind")) == "Pod") return At(workload, "spec");
  const Json& job = At(workload, "spec", "jobTemplate");
  return At(job.is_null() ? workload : job, "spec", "template", "spec");
}

std::vector<std::string_view> ClaimsNamedBy(const Json& workload) {
  std::vector<std::string_view> names;
  for (const Json& volume : Items(At(PodSpecOf(workload), "volumes"))) {
    if (const auto name = Text(At(volume, "persistentVolumeClaim", "claimName")); !name.empty()) names.push_back(name);
  }
  return names;
}

bool HasClaims(const Json& workload) { return !ClaimsNamedBy(workload).empty() || !TemplatesOf(workload).empty(); }

bool Mounts(const Json& workload, std::string_view claim_name) {
  return ReplicaOfClaim(workload, claim_name) || Contains(ClaimsNamedBy(workload), claim_name);
}

bool Controls(const Json& workload, const Json& dependent) {
  const Json& owner = ControllerOf(dependent);
  const auto name = Text(At(owner, "name"));
  if (DeploymentType().Describes(workload) && StatefulSetType().Describes(owner)) return false;
  // A Deployment's pods belong to its ReplicaSets, whose names add a hash.
  if (!ReplicaSetType().Describes(owner)) return name == NameOf(workload);
  return DeploymentType().Describes(workload) && name.substr(0, name.rfind('-')) == NameOf(workload);
}

Reading DataClaimsOf(const Storage& storage, std::string_view ns, const Json& workload) {
  std::vector<std::string> names;
  for (const Json& each : TemplatesOf(workload)) names.push_back(Concat(NameOf(each), "-", NameOf(workload), "-#"));
  for (const std::string_view name : ClaimsNamedBy(workload)) {
    if (!IsGlob(name)) names.emplace_back(name);
  }
  std::vector<const Json*> claims;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    Reading reading = storage.cluster->Read({.type = ClaimType(), .ns = std::string(ns), .name = name});
    if (!reading.found() && !reading.absent()) return reading;
    std::ranges::copy_if(reading.objects, std::back_inserter(claims),
                         [](const Json* claim) { return HoldsData(*claim, Null()); });
  }
  return Reading::Of(std::move(claims));
}

std::vector<const Json*> WorkloadsIn(const Storage& storage, std::string_view ns) {
  std::vector<const Json*> workloads;
  for (const ResourceType* type : {&StatefulSetType(), &DeploymentType()}) {
    std::ranges::copy_if(storage.List(*type, ns).objects, std::back_inserter(workloads),
                         [](const Json* workload) { return !IsTerminating(*workload); });
  }
  return workloads;
}

std::vector<const Json*> WorkloadsOf(const Storage& storage, std::string_view ns, std::string_view claim_name) {
  std::vector<const Json*> workloads = WorkloadsIn(storage, ns);
  std::erase_if(workloads, [&](const Json* workload) { return !Mounts(*workload, claim_name); });
  return workloads;
}

bool IsInUse(const Storage& storage, std::string_view ns, const Json& claim) {
  const auto name = NameOf(claim);
  if (!OwnersOf(claim).empty()) return true;
  const Json& statefulset = StatefulSetOfTemplateClaim(storage, ns, name);
  if (const auto replica = ReplicaOfClaim(statefulset, name)) {
    const Ordinals ordinals = Ordinals::Of(statefulset);
    // A StatefulSet that is scaled to zero is only paused, and still needs its PVCs.
    if (ordinals.begin == ordinals.end || ordinals.Include(*replica)) return true;
  } else if (!storage.LabelledOwner(claim, ns).is_null()) {
    return true;
  }
  return std::ranges::any_of(
      std::array{&StatefulSetType(), &DeploymentType(), &DaemonSetType(), &CronJobType(), &PodType()},
      [&](const ResourceType* type) {
        const Reading all = storage.List(*type, ns);
        return (!all.found() && !all.absent()) || std::ranges::any_of(all.objects, [&](const Json* workload) {
                 return Contains(ClaimsNamedBy(*workload), name);
               });
      });
}

bool IsOperatorsClaim(const Storage& storage, std::string_view ns, const Json& claim) {
  const auto is_managed = [&](const Json& object) {
    const Json& controller = ControllerOf(object);
    const auto names_owner = [&](const OwnerLabels& labels) { return !labels.OwnerOf(object).empty(); };
    return (!controller.is_null() && !StatefulSetType().Describes(controller)) ||
           std::ranges::any_of(storage.facts->owners, names_owner) ||
           Label(object, "app.kubernetes.io/managed-by").find("operator") != std::string_view::npos;
  };
  if (is_managed(claim)) return true;
  const Json& statefulset = StatefulSetOfTemplateClaim(storage, ns, NameOf(claim));
  return statefulset.is_null() ? !ControllerOf(claim).is_null() : is_managed(statefulset);
}

std::vector<const Json*> DependentsOf(const Storage& storage, const ResourceType& type, std::string_view ns,
                                      const Json& workload) {
  const Query query{
      .type = type, .ns = std::string(ns), .labels = AsLabels(At(workload, "spec", "selector", "matchLabels"))};
  std::vector<const Json*> found = storage.cluster->Read(query).objects;
  std::erase_if(found, [&](const Json* object) { return !Controls(workload, *object); });
  return found;
}

bool IsReadyPod(const Json& pod) { return !TrueCondition(pod, "Ready").is_null(); }

bool IsOlderThan(const Json& object, std::chrono::seconds age, Time now) {
  const auto created = ParseTime(Text(At(object, "metadata", "creationTimestamp")));
  return created && now - *created > age;
}

bool IsOfSameApplication(const Json& old, const Json& fresh, const Json& statefulset) {
  const auto is_on_old = [&](const auto& label) { return Label(old, label.first) == Text(label.second); };
  const auto& selector = Members(At(statefulset, "spec", "selector", "matchLabels"));
  if (!selector.empty() && std::ranges::all_of(selector, is_on_old)) return true;
  const auto first_of = [](const Json& claim, const char* label, const char* older) {
    return Label(claim, label).empty() ? Label(claim, older) : Label(claim, label);
  };
  const auto agree = [&](const char* label, const char* older, bool needed) {
    const auto value = first_of(old, label, older);
    return value.empty() ? !needed : value == first_of(fresh, label, older);
  };
  return agree("app.kubernetes.io/instance", "release", true) && agree("app.kubernetes.io/name", "app", true) &&
         agree("app.kubernetes.io/component", "component", false);
}

}  // namespace stateguard
