#include "cli/check/manifest_cluster.h"

#include <deque>
#include <set>

#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {

namespace {

bool AreBound(const Json& claim, const Json& volume) {
  if (const auto name = Text(At(claim, "spec", "volumeName")); !name.empty()) return name == NameOf(volume);
  const auto ns = Text(At(volume, "spec", "claimRef", "namespace"));
  return Text(At(volume, "spec", "claimRef", "name")) == NameOf(claim) &&
         (ns.empty() || NamespaceOf(claim).empty() || ns == NamespaceOf(claim));
}

}  // namespace

class ManifestCluster::Reader final : public ClusterReader {
 public:
  Reader(ManifestCluster& overlay, bool sees_old_side, ClusterReader& cluster)
      : manifests_(&overlay), sees_old_side_(sees_old_side), cluster_(&cluster) {}

  Reading Read(const Query& query) override {
    if (!query.type.namespaced && !IsGlob(query.name)) {
      if (Reading declared = manifests_->new_.Read(query); declared.found()) return declared;
    }
    Reading reading = cluster_->Read(query);
    // The manifests may not hold every StorageClass, so they answer a list only if one of them is marked as the
    // default.
    if (query.type == StorageClassType() && reading.status == Reading::Status::kSkipped && IsGlob(query.name)) {
      if (!DefaultClassName(manifests_->new_).is_null()) return manifests_->new_.Read(query);
    }
    if (!reading.found()) {
      if (Reading dumped = manifests_->dumped_.Read(query); dumped.found()) reading = std::move(dumped);
    }
    if (reading.status == Reading::Status::kSkipped && !query.type.namespaced) {
      const bool is_whole = !IsGlob(query.name) ||
                            (query.type == StorageClassType() && !DefaultClassName(*manifests_->declared_).is_null());
      if (Reading declared = manifests_->declared_->Read(query); is_whole && declared.found()) return declared;
    }
    if (!sees_old_side_ || reading.unavailable()) return reading;
    const bool is_workload = query.type == StatefulSetType() || query.type == DeploymentType();
    return is_workload ? WorkloadsAfterChange(query, reading) : WithOldManifests(query, std::move(reading));
  }

  std::optional<Version> ServerVersion() override { return cluster_->ServerVersion(); }

 private:
  // Adds the objects that the old side declares, since they exist too.
  Reading WithOldManifests(const Query& query, Reading reading) {
    std::set<std::string_view> names;
    for (const Json* object : reading.objects) names.insert(NameOf(*object));
    for (const Json* object : manifests_->old_.Read(query).objects) {
      if (names.insert(NameOf(*object)).second) reading.objects.push_back(object);
    }
    // A PVC that comes with the change has no PV yet.
    if (reading.objects.empty() && query.type == ClaimType() && !IsGlob(query.name)) {
      for (const Json* claim : manifests_->new_.Read(query).objects) {
        copies_.emplace_back(*claim)["status"] = {{"phase", "Pending"}};
        reading.objects.push_back(&copies_.back());
      }
    }
    return reading.objects.empty() ? reading : Reading::Of(std::move(reading.objects));
  }

  // Returns the workloads of the new side, each with its stored status, and those of the cluster that the change does
  // not remove.
  Reading WorkloadsAfterChange(const Query& query, const Reading& stored) {
    std::map<std::string_view, const Json*> by_name;
    for (const Json* object : stored.objects) by_name[NameOf(*object)] = object;
    std::map<std::string_view, const Json*> after = by_name;
    for (const Json* object : manifests_->old_.Read(query).objects) after.erase(NameOf(*object));
    for (const Json* object : manifests_->new_.Read(query).objects) {
      const Json*& slot = after[NameOf(*object)] = object;
      if (const auto known = by_name.find(NameOf(*object)); known != by_name.end()) {
        copies_.emplace_back(*object)["status"] = At(*known->second, "status");
        slot = &copies_.back();
      }
    }
    std::vector<const Json*> objects;
    objects.reserve(after.size());
    for (const auto& [name, object] : after) objects.push_back(object);
    return Reading::Of(std::move(objects));
  }

  ManifestCluster* manifests_;
  bool sees_old_side_;
  ClusterReader* cluster_;
  std::deque<Json> copies_;
};

void ManifestCluster::AddOld(const Json& object) {
  if (CameFromCluster(object)) dumped_.Add(object);
  old_.Add(WithDefaults(object));
  if (!StatefulSetType().Describes(object)) return;
  for (Json& claim : ImpliedClaims(object)) {
    const Query query{.type = ClaimType(), .ns = std::string(NamespaceOf(claim)), .name = std::string(NameOf(claim))};
    if (!old_.Read(query).found()) old_.Add(std::move(claim));
  }
}

void ManifestCluster::AddNew(const Json& object) { new_.Add(WithDefaults(object)); }

Json ManifestCluster::Bound(Json claim) {
  if (!ClaimType().Describes(claim) || !At(claim, "spec").is_object()) return claim;
  for (ObjectStore* store : {&old_, declared_}) {
    for (const Json* volume : store->Read({.type = VolumeType()}).objects) {
      if (AreBound(claim, *volume)) claim["spec"]["volumeName"] = NameOf(*volume);
    }
  }
  return claim;
}

bool ManifestCluster::IsRetainedAndFree(const Json& volume) {
  return VolumeType().Describes(volume) &&
         At(WithDefaults(volume), "spec", "persistentVolumeReclaimPolicy") == "Retain" &&
         std::ranges::none_of(new_.Read({.type = ClaimType()}).objects,
                              [&](const Json* claim) { return AreBound(*claim, volume); });
}

Json WithDefaults(Json object) {
  if (VolumeType().Describes(object) && At(object, "spec").is_object())
    object["spec"].emplace("persistentVolumeReclaimPolicy", "Retain");
  return object;
}

std::unique_ptr<ClusterReader> ManifestCluster::ReaderFor(const Edit& edit, ClusterReader& cluster) {
  // These edits are judged by the objects around them, which the old side's manifests declare.
  const bool sees_old_side =
      edit.operation == Operation::kDelete || edit.IsOf(SecretType()) || edit.IsOf(DeploymentType());
  return std::make_unique<Reader>(*this, sees_old_side, cluster);
}

}  // namespace stateguard
