#include "policies/storage/cascade.h"

#include "policies/storage/disposable.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Predicts what the garbage collector does after one delete.
class Cascade {
 public:
  Cascade(const Storage& storage, const Edit& deletion) : storage_(storage), deletion_(&deletion) {}

  // The garbage collector deletes an object only when all of its owners are gone.
  [[nodiscard]] bool Takes(const Json& object, int depth = 0) const {
    if (deletion_->IsOf(NamespaceType())) return true;
    const auto goes = [&](const Json& owner) {
      return RefersTo(owner, deletion_->old_object) ||
             (depth < kMaxDepthOfOwners && At(owner, "kind") != "Pod" && Takes(storage_.Owner(owner, ns()), depth + 1));
    };
    return !deletion_->Orphans() && !OwnersOf(object).empty() && std::ranges::all_of(OwnersOf(object), goes);
  }

  // Returns the StatefulSets whose retention policy deletes their PVCs, even if the controller has not set the
  // ownerReferences on the PVCs yet.
  [[nodiscard]] std::vector<const Json*> DeletingStatefulSets() const {
    if (deletion_->Orphans() || deletion_->IsOf(NamespaceType())) return {};
    std::vector<const Json*> sets = {&deletion_->old_object};
    if (!deletion_->IsOf(StatefulSetType())) sets = storage_.List(StatefulSetType(), ns()).objects;
    std::erase_if(sets, [&](const Json* set) {
      return At(*set, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted") != "Delete" ||
             (set != &deletion_->old_object && !Takes(*set));
    });
    return sets;
  }

  [[nodiscard]] std::string_view ns() const { return deletion_->own_namespace(); }

 private:
  Storage storage_;
  const Edit* deletion_;
};

// Returns the name of the resource of that kind to which `object` belongs, or "" if it belongs to none.
std::string_view ResourceOf(const Json& object, const ResourceType& type, const StorageFacts& facts) {
  for (const Json& owner : OwnersOf(object)) {
    if (type.Describes(owner)) return Text(At(owner, "name"));
  }
  for (const OwnerLabels& labels : facts.owners) {
    if (labels.type.group == type.group && labels.type.kind == type.kind && !labels.OwnerOf(object).empty())
      return labels.OwnerOf(object);
  }
  return "";
}

// A label can outlive the resource that it names, so a resource that is known only by label is looked up.
bool StillExists(const Storage& storage, const ResourceType& type, const Json& object, std::string_view name) {
  return std::ranges::any_of(OwnersOf(object), [&](const Json& owner) { return type.Describes(owner); }) ||
         !storage.Get(type, NamespaceOf(object), name).is_null();
}

}  // namespace

std::vector<const Json*> ClaimsGoingWith(const Storage& storage, const Edit& deletion) {
  if (deletion.IsOf(ClaimType())) return {&deletion.old_object};
  const Cascade cascade(storage, deletion);
  if (deletion.Orphans() && !deletion.IsOf(NamespaceType())) return {};
  const std::vector<const Json*> sets = cascade.DeletingStatefulSets();
  std::vector<const Json*> claims = storage.List(ClaimType(), cascade.ns()).objects;
  std::erase_if(claims, [&](const Json* claim) {
    const auto deletes_it = [&](const Json* set) {
      const auto replica = ReplicaOfClaim(*set, NameOf(*claim));
      return replica && Ordinals::Of(*set).Include(*replica);
    };
    return IsTerminating(*claim) || (std::ranges::none_of(sets, deletes_it) && !cascade.Takes(*claim));
  });
  return claims;
}

std::vector<const Json*> ClaimsLabelledFor(const Storage& storage, const Edit& edit) {
  std::vector<const Json*> claims;
  for (const OwnerLabels& labels : storage.facts->owners) {
    if (!edit.IsOf(labels.type)) continue;
    for (const Json* claim : storage.List(ClaimType(), edit.ns).objects) {
      if (labels.OwnerOf(*claim) == edit.name && !Contains(claims, claim)) claims.push_back(claim);
    }
  }
  return claims;
}

std::vector<const Json*> SnapshotsErasedWith(const Storage& storage, const Edit& deletion) {
  const Cascade cascade(storage, deletion);
  std::vector<const Json*> snapshots = storage.List(SnapshotType(), cascade.ns()).objects;
  std::erase_if(snapshots, [&](const Json* snapshot) {
    const auto content = Text(At(*snapshot, "status", "boundVolumeSnapshotContentName"));
    return !cascade.Takes(*snapshot) ||
           At(storage.Get(SnapshotContentType(), "", content), "spec", "deletionPolicy") != "Delete";
  });
  return snapshots;
}

std::map<std::string, ResourcesWithClaims> ResourcesOfDefinition(const Storage& storage, const Json& definition) {
  const ResourceType type{.group = std::string(Text(At(definition, "spec", "group"))),
                          .kind = std::string(Text(At(definition, "spec", "names", "kind")))};
  const std::string filter = Concat("of ", type.kind, ".", type.group);
  // A resource may own its PVCs through another resource of its group, such as a pool.
  const auto belongs = [&](const Json& object) {
    const auto is_of_group = [&](const Json& owner) { return ApiGroupOf(owner) == type.group; };
    return std::ranges::any_of(OwnersOf(object), is_of_group) || !ResourceOf(object, type, *storage.facts).empty();
  };
  std::multimap<std::string_view, const Json*> sets;
  for (const Json* set : storage.cluster->Read({.type = StatefulSetType(), .filter = {{filter, belongs}}}).objects)
    sets.emplace(NamespaceOf(*set), set);

  // The link from a PVC to the resource is on the PVC itself or on its StatefulSet.
  const auto link_of = [&](const Json& claim) -> const Json* {
    if (belongs(claim)) return &claim;
    for (auto [set, end] = sets.equal_range(NamespaceOf(claim)); set != end; ++set) {
      if (ReplicaOfClaim(*set->second, NameOf(claim))) return set->second;
    }
    return nullptr;
  };
  const auto is_held = [&](const Json& claim) { return link_of(claim) != nullptr && HoldsData(claim, Null()); };
  std::map<std::string, ResourcesWithClaims> owners;
  for (const Json* claim : storage.cluster->Read({.type = ClaimType(), .filter = {{filter, is_held}}}).objects) {
    const Json* link = link_of(*claim);
    for (int depth = 0;
         depth < kMaxDepthOfOwners && !OwnersOf(*link).empty() && ResourceOf(*link, type, *storage.facts).empty();
         ++depth)
      link = &storage.Owner(OwnersOf(*link).front(), NamespaceOf(*claim));
    const std::string resource(ResourceOf(*link, type, *storage.facts));
    if (IsTerminating(*claim) || !StillExists(storage, type, *link, resource)) continue;
    ResourcesWithClaims& here = owners[std::string(NamespaceOf(*claim))];
    if (!Contains(here.resources, resource)) here.resources.push_back(resource);
    here.claims.push_back(claim);
  }
  return owners;
}

}  // namespace stateguard
