#include "policies/engine/requester.h"

#include "policies/core/text.h"

namespace stateguard {
namespace {

bool IsWorkloadOrClaim(const Edit& edit) {
  const auto is = [&](const ResourceType& type) { return edit.group == type.group && edit.kind == type.kind; };
  return is(StatefulSetType()) || is(ClaimType());
}

}  // namespace

const std::vector<std::string>& ControlPlaneUsers() {
  static const std::vector<std::string> kUsers = [] {
    // The first is all of them, in a cluster without per-controller credentials.
    std::vector<std::string> users = {"system:kube-controller-manager", "system:kube-scheduler"};
    for (const char* name :
         {"namespace-controller", "generic-garbage-collector", "statefulset-controller", "persistent-volume-binder",
          "pvc-protection-controller", "expand-controller", "ephemeral-volume-controller", "attachdetach-controller"}) {
      users.push_back(Concat("system:serviceaccount:kube-system:", name));
    }
    return users;
  }();
  return kUsers;
}

bool IsExempt(const Settings& settings, const Edit& edit) {
  return Contains(ControlPlaneUsers(), edit.user.name) || Contains(settings.exempt_namespaces, edit.ns) ||
         settings.exempt.Includes(edit.user);
}

std::optional<Owner> OwnerOf(const Catalog& catalog, const Edit& edit) {
  const Json& object = edit.stored();
  if (const Json& reference = ControllerOf(object); !reference.is_null()) {
    const auto api_version = Text(At(reference, "apiVersion"));
    Owner owner{.type = {.group = std::string(GroupOf(api_version)), .kind = std::string(Text(At(reference, "kind")))},
                .name = std::string(Text(At(reference, "name"))),
                .uid = std::string(Text(At(reference, "uid")))};
    owner.target = catalog.Listed(owner.type.group, owner.type.kind);
    if (owner.target != nullptr) owner.type = owner.target->match.type;
    owner.type.version = api_version.substr(api_version.find('/') + 1);
    return owner;
  }
  if (!IsWorkloadOrClaim(edit)) return std::nullopt;
  for (const auto& [key, target] : catalog.targets()) {
    const Match& match = target.match;
    if (match.name_label.empty() || Label(object, match.name_label).empty()) continue;
    if (std::ranges::all_of(match.labels,
                            [&](const auto& label) { return Label(object, label.first) == label.second; })) {
      return Owner{.type = match.type, .name = std::string(Label(object, match.name_label)), .target = &target};
    }
  }
  return std::nullopt;
}

bool IsByOperator(const Catalog& catalog, const Edit& edit) {
  return edit.user.IsServiceAccount() && IsWorkloadOrClaim(edit) && !catalog.settings().deployers.Includes(edit.user) &&
         OwnerOf(catalog, edit).has_value();
}

}  // namespace stateguard
