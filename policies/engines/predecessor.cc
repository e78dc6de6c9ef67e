#include "policies/engines/predecessor.h"

#include <ranges>

#include "policies/document/field_path.h"
#include "policies/engines/database.h"
#include "policies/engines/history.h"
#include "policies/engines/last_run.h"
#include "policies/engines/resemblance.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void RenameVolume(Json& pod, const Json& from, std::string_view to) {
  for (const char* list : {"initContainers", "containers"}) {
    if (!At(pod, list).is_array()) continue;
    for (Json& container : pod[list]) {
      if (!At(container, "volumeMounts").is_array()) continue;
      for (Json& mount : container["volumeMounts"]) {
        if (mount.is_object() && At(mount, "name") == from) mount["name"] = to;
      }
    }
  }
}

// Returns the pod spec of `source`, with each PVC named as `workload` would name it: by a volumeClaimTemplate or by a
// pod volume.
Json PodSpecInTermsOf(const Json& workload, const Json& source) {
  Json pod = Members(PodSpecOf(source));
  Json::array_t volumes = Items(At(pod, "volumes"));
  for (const Json& each : TemplatesOf(source)) {
    std::erase_if(volumes, [&](const Json& volume) { return Text(At(volume, "name")) == NameOf(each); });
    const std::string claim = ClaimNameFor(source, each, Ordinals::Of(source).begin);
    volumes.push_back({{"name", NameOf(each)}, {"persistentVolumeClaim", {{"claimName", claim}}}});
  }
  // Every volume first gets a name that no volumeClaimTemplate can have, because a template takes precedence over a
  // volume of the same name.
  std::erase_if(volumes, [](const Json& volume) { return !volume.is_object(); });
  for (Json& volume : volumes) {
    const std::string name = Concat(Text(At(volume, "name")), "_");
    RenameVolume(pod, At(volume, "name"), name);
    volume["name"] = name;
  }
  pod["volumes"] = Json::array();
  for (Json& volume : volumes) {
    const auto claim = Text(At(volume, "persistentVolumeClaim", "claimName"));
    const auto ordinal = ReplicaOfClaim(workload, claim);
    std::string name(Text(At(volume, "name")));
    const auto gives_it = [&](const Json& each) { return ordinal && ClaimNameFor(workload, each, *ordinal) == claim; };
    const auto& templates = TemplatesOf(workload);
    if (const auto found = std::ranges::find_if(templates, gives_it); found != templates.end()) {
      RenameVolume(pod, name, NameOf(*found));
      continue;
    }
    name.pop_back();
    if (std::ranges::none_of(templates, [&](const Json& each) { return NameOf(each) == name; })) {
      RenameVolume(pod, At(volume, "name"), name);
      volume["name"] = name;
    }
    pod["volumes"].push_back(std::move(volume));
  }
  if (PodType().Describes(source)) pod.erase("nodeName");
  return pod;
}

void DropSecurityContexts(Json& pod) {
  pod.erase("securityContext");
  if (!At(pod, "containers").is_array()) return;
  for (Json& container : pod["containers"]) FieldPath::Parse("securityContext").Set(container, nullptr);
}

std::string ImagesOf(const Json& pod_spec) {
  std::string images;
  for (const Json& container : Items(At(pod_spec, "containers"))) images += Concat(Text(At(container, "image")), " ");
  return images;
}

class PredecessorSearch {
 public:
  PredecessorSearch(const Storage& storage, const EngineTable& table, std::string_view ns, const Json& workload,
                    std::vector<const Json*> claims)
      : storage_(storage), table_(&table), ns_(ns), workload_(&workload), claims_(std::move(claims)) {}

  [[nodiscard]] std::optional<Predecessor> Run() const {
    const std::vector<const Json*> revisions = OwnRevisions();
    // The same template is applied again, as `grow` does, so the create changes nothing.
    if (!revisions.empty() && Same(SpecOfRevision(*revisions.front()), PodSpecOf(*workload_))) return std::nullopt;
    std::vector<const Json*> pods = storage_.List(PodType(), ns_).objects;
    std::erase_if(pods, [&](const Json* pod) {
      return SharedClaim(*pod).empty() || At(ControllerOf(*pod), "kind") == "Job" ||
             At(*pod, "status", "phase") == "Succeeded";
    });
    std::ranges::stable_partition(pods, [](const Json* pod) { return IsReadyPod(*pod); });
    std::vector<const Json*> own_pods;
    std::ranges::copy_if(pods, std::back_inserter(own_pods), [&](const Json* pod) { return IsOwn(*pod); });
    if (!own_pods.empty()) return OfOwnPods(own_pods, revisions);
    for (const auto& others : {WorkloadsIn(storage_, ns_), pods}) {
      for (const Json* other : others) {
        if (auto found = OfNeighbour(*other)) return found;
      }
    }
    if (revisions.empty()) return OfVolumes();
    return Predecessor{SettledOn(*workload_, SpecOfRevision(*revisions.front()), 0),
                       Evidence(NameOf(*claims_.front()), *revisions.front()), !ReturnsToOneOf(revisions)};
  }

 private:
  static std::string Evidence(std::string_view claim, const Json& source) {
    return Concat("PVC ", claim, " has data already, and ", KindAndName(source), " shows what last ran on it.");
  }

  static const Json& SpecOfRevision(const Json& revision) {
    return PodSpecOf(RevisionType().Describes(revision) ? At(revision, "data") : revision);
  }

  [[nodiscard]] std::string_view SharedClaim(const Json& other) const {
    const auto found = std::ranges::find_if(claims_, [&](const Json* claim) { return Mounts(other, NameOf(*claim)); });
    return found == claims_.end() ? "" : NameOf(**found);
  }

  // Reports whether the new workload would adopt or replace this pod or revision.
  [[nodiscard]] bool IsOwn(const Json& object) const {
    if (!ControllerOf(object).is_null() && !Controls(*workload_, object) && !IsLeftByDeployment(object)) return false;
    const auto name = NameOf(object);
    const auto& selector = Members(At(*workload_, "spec", "selector", "matchLabels"));
    const auto is_on_it = [&](const auto& label) { return Label(object, label.first) == Text(label.second); };
    return name.substr(0, name.rfind('-')) == NameOf(*workload_) ||
           (!selector.empty() && std::ranges::all_of(selector, is_on_it));
  }

  [[nodiscard]] bool IsLeftByDeployment(const Json& pod) const {
    const Json& owner = ControllerOf(pod);
    return ReplicaSetType().Describes(owner) && ControllerOf(storage_.Owner(owner, ns_)).is_null();
  }

  // Returns the revisions that an orphaning delete has left, the latest first.
  [[nodiscard]] std::vector<const Json*> OwnRevisions() const {
    const bool is_statefulset = StatefulSetType().Describes(*workload_);
    std::vector<const Json*> revisions = storage_.List(is_statefulset ? RevisionType() : ReplicaSetType(), ns_).objects;
    std::erase_if(revisions, [&](const Json* revision) {
      const auto name = NameOf(*revision);
      return name.substr(0, name.rfind('-')) != NameOf(*workload_) || !IsOwn(*revision) ||
             (!is_statefulset && SharedClaim(*revision).empty());
    });
    std::ranges::stable_sort(revisions, std::greater(),
                             [](const Json* revision) { return NumberOfRevision(*revision); });
    return revisions;
  }

  [[nodiscard]] bool ReturnsToOneOf(const std::vector<const Json*>& revisions) const {
    const std::string images = ImagesOf(PodSpecOf(*workload_));
    return revisions.size() > 1 && std::any_of(revisions.begin() + 1, revisions.end(), [&](const Json* revision) {
             return ImagesOf(SpecOfRevision(*revision)) == images;
           });
  }

  [[nodiscard]] std::optional<Predecessor> OfOwnPods(const std::vector<const Json*>& pods,
                                                     const std::vector<const Json*>& revisions) const {
    const Json& pod = *pods.front();
    // No pod works, and the new template is an earlier one, so this is the rollback of a failed change.
    if (!IsReadyPod(pod) && ReturnsToOneOf(revisions)) return std::nullopt;
    // A revision has the template as it was written, without what admission adds to a pod.
    const auto revision = std::ranges::find_if(revisions, [&](const Json* each) {
      return NameOf(*each) == Label(pod, "controller-revision-hash") || RefersTo(ControllerOf(pod), *each);
    });
    Json spec = revision == revisions.end() ? PodSpecInTermsOf(*workload_, pod) : SpecOfRevision(**revision);
    // OpenShift gives each pod the user and the fsGroup of its namespace, and will do so again.
    if (revision == revisions.end() && !Annotation(pod, "openshift.io/scc").empty()) DropSecurityContexts(spec);
    const bool agree = std::ranges::all_of(pods, [&](const Json* other) {
      return !IsReadyPod(*other) || ImagesOf(PodSpecOf(*other)) == ImagesOf(PodSpecOf(pod));
    });
    return Predecessor{SettledOn(*workload_, std::move(spec), std::ssize(pods)), Evidence(SharedClaim(pod), pod),
                       IsReadyPod(pod) && agree};
  }

  // Several applications may share a PVC, so another workload counts only if it ran on the same files or resembles it.
  [[nodiscard]] std::optional<Predecessor> OfNeighbour(const Json& other) const {
    const auto claim = SharedClaim(other);
    const bool is_pod = PodType().Describes(other);
    if (claim.empty() || (!is_pod && KindAndName(other) == KindAndName(*workload_))) return std::nullopt;
    Json earlier = SettledOn(*workload_, PodSpecInTermsOf(*workload_, other), ReplicasOf(*workload_));
    const std::vector<Database> fresh = DatabasesOf(*table_, *workload_);
    const bool has_same_files = std::ranges::any_of(DatabasesOf(*table_, earlier), [&](const Database& before) {
      return std::ranges::any_of(fresh, [&](const Database& after) {
        return before.place.OnDisk() && before.place.disk == after.place.disk &&
               before.place.inside == after.place.inside;
      });
    });
    if (!has_same_files && (is_pod || ResemblanceOf(*table_, other, *workload_) < Resemblance::kSameEngine))
      return std::nullopt;
    const bool has_run = is_pod ? IsReadyPod(other) : IsEmpty(At(other, "status")) || HasSettled(other);
    return Predecessor{std::move(earlier), Evidence(claim, other), has_same_files && has_run};
  }

  [[nodiscard]] std::optional<Predecessor> OfVolumes() const {
    // The replicas of a workload run the same template, so the first PVCs stand for the rest.
    constexpr size_t kMaxVolumes = 8;
    for (const Json* claim : claims_ | std::views::take(kMaxVolumes)) {
      const Json& volume = storage_.Get(VolumeType(), "", Text(At(*claim, "spec", "volumeName")));
      if (auto found = RememberedBy(*table_, *workload_, *claim, volume)) return found;
    }
    return std::nullopt;
  }

  Storage storage_;
  const EngineTable* table_;
  std::string ns_;
  const Json* workload_;
  std::vector<const Json*> claims_;
};

}  // namespace

Json SettledOn(Json workload, Json pod, int64_t replicas) {
  FieldPath::Parse("spec.template.spec").Set(workload, std::move(pod));
  FieldPath::Parse("spec.replicas").Set(workload, replicas);
  FieldPath::Parse("metadata.generation").Set(workload, nullptr);
  const int64_t ready = std::max<int64_t>(replicas, 1);
  workload["status"] = {{"replicas", ready}, {"readyReplicas", ready}, {"updatedReplicas", ready}};
  return workload;
}

std::optional<Predecessor> PredecessorOf(const Storage& storage, const EngineTable& table, std::string_view ns,
                                         const Json& workload) {
  Reading claims = DataClaimsOf(storage, ns, workload);
  if (!claims.found()) return std::nullopt;
  // Kubernetes is about to refuse the create, because the workload exists.
  const ResourceType& type = StatefulSetType().Describes(workload) ? StatefulSetType() : DeploymentType();
  if (const Json& same = storage.Get(type, ns, NameOf(workload)); !UidOf(same).empty() && !IsTerminating(same))
    return std::nullopt;
  return PredecessorSearch(storage, table, ns, workload, std::move(claims.objects)).Run();
}

}  // namespace stateguard
