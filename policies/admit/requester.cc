#include "policies/admit/requester.h"

#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool IsWorkloadOrClaim(const Edit& edit) {
  return edit.IsOf(StatefulSetType()) || edit.IsOf(DeploymentType()) || edit.IsOf(ClaimType());
}

// The trash's own commands update PVs, and create and delete PVCs during a restore.
bool IsByTrash(const Edit& edit) {
  const bool is_its_kind_of_write =
      edit.operation == Operation::kUpdate ? edit.IsOf(VolumeType()) : edit.IsOf(ClaimType());
  return is_its_kind_of_write && Text(At(edit.options, "fieldManager")) == kTrashManager;
}

// A protected PVC whose StatefulSet cannot be read would otherwise be assumed to be an operator's.
bool IsProtectedUnderUnreadSet(const Edit& edit, ClusterReader& cluster) {
  const Json& controller = ControllerOf(edit.old_object);
  const std::string name(Text(At(controller, "name")));
  return IsSwitchedOn(edit.old_object, kProtectSwitch) && StatefulSetType().Describes(controller) &&
         cluster.Read({.type = StatefulSetType(), .ns = edit.ns, .name = name}).unavailable();
}

}  // namespace

bool IsExempt(const Settings& settings, const Edit& edit) {
  return Contains(ControlPlaneUsers(), edit.user.name) || Contains(settings.exempt_namespaces, edit.own_namespace()) ||
         IsByTrash(edit) || settings.exempt.Includes(edit.user);
}

std::optional<Owner> OwnerOf(const Catalog& catalog, const Edit& edit) {
  const Json& object = edit.stored();
  if (const Json& reference = ControllerOf(object); !reference.is_null()) {
    Owner owner{.type = ResourceType::Of(reference),
                .name = std::string(Text(At(reference, "name"))),
                .uid = std::string(Text(At(reference, "uid")))};
    owner.guarded = catalog.Listed(owner.type.group, owner.type.kind);
    if (owner.guarded != nullptr) owner.type = owner.guarded->match.type;
    owner.type.version = VersionOfKind(reference);
    return owner;
  }
  if (!IsWorkloadOrClaim(edit)) return std::nullopt;
  // Most objects have none of the packs' labels, and this finds that out with one search for each pack.
  const Json& own_labels = At(object, "metadata", "labels");
  for (const OwnerLabels& labels : catalog.storage_facts().owners) {
    if (At(own_labels, labels.name_label).is_null()) continue;
    const auto name = labels.OwnerOf(object);
    if (name.empty()) continue;
    const GuardedKind* guarded = catalog.Listed(labels.type.group, labels.type.kind);
    return Owner{.type = guarded->match.type, .name = std::string(name), .guarded = guarded};
  }
  return std::nullopt;
}

bool IsByOperator(const Catalog& catalog, const Edit& edit, ClusterReader& cluster) {
  if (!edit.user.IsServiceAccount() || catalog.settings().deployers.Includes(edit.user)) return false;
  const bool deletes = edit.operation == Operation::kDelete;
  if (deletes && edit.IsOf(ClaimType())) {
    return !IsProtectedUnderUnreadSet(edit, cluster) &&
           IsOperatorsClaim({&cluster, &catalog.storage_facts(), edit.time}, edit.ns, edit.old_object);
  }
  // An operator may also delete a custom resource that another of its resources owns.
  return (IsWorkloadOrClaim(edit) || (deletes && IsCustomGroup(edit.group))) && OwnerOf(catalog, edit).has_value();
}

bool IsNamedAsOperator(const Settings& settings, const User& user) {
  const std::string_view account = std::string_view(user.name).substr(user.name.rfind(':') + 1);
  return user.IsServiceAccount() && !settings.deployers.Includes(user) &&
         (MatchesGlob("*operator*", account) || MatchesGlob("*controller*", account));
}

bool IsControllersCleanup(const Catalog& catalog, const Edit& deletion) {
  const User& user = deletion.user;
  if (!user.IsServiceAccount()) return user.name == "system:apiserver" || user.name.starts_with("system:node:");
  if (catalog.settings().deployers.Includes(user)) return false;
  const Json& object = deletion.old_object;
  const auto names_owner = [&](const OwnerLabels& labels) { return !labels.OwnerOf(object).empty(); };
  // A provisioner removes a released PV after it has erased the disk.
  const bool is_released = deletion.IsOf(VolumeType()) && At(object, "status", "phase") == "Released";
  return is_released || !OwnersOf(object).empty() || IsNamedAsOperator(catalog.settings(), user) ||
         user.name.starts_with("system:serviceaccount:kube-system:") ||
         std::ranges::any_of(catalog.storage_facts().owners, names_owner);
}

}  // namespace stateguard
