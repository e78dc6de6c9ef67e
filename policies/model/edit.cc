#include "policies/model/edit.h"

#include "policies/values/text.h"

namespace stateguard {

bool Edit::Orphans() const {
  if (const Json& legacy = At(options, "orphanDependents"); legacy.is_boolean()) return legacy == true;
  if (const auto policy = Text(At(options, "propagationPolicy")); !policy.empty()) return policy == "Orphan";
  return Contains(Items(At(old_object, "metadata", "finalizers")), Json("orphan"));
}

std::string SubjectOf(std::string_view kind, const Edit& edit) {
  constexpr size_t kMaxBytes = 400;
  const auto name = edit.name.empty() ? Text(At(edit.latest(), "metadata", "generateName")) : edit.name;
  return OneLine(Concat(kind, " ", edit.ns, edit.ns.empty() ? "" : "/", name), kMaxBytes);
}

std::string DigestOfSpec(const Json& object) { return Digest(Dump(At(object, "spec"))); }

Edit EditBetween(Json old_object, Json new_object) {
  Edit edit;
  if (old_object.is_null()) edit.operation = Operation::kCreate;
  if (new_object.is_null()) edit.operation = Operation::kDelete;
  edit.old_object = std::move(old_object);
  edit.new_object = std::move(new_object);
  edit.group = ApiGroupOf(edit.latest());
  edit.version = VersionOfKind(edit.latest());
  edit.kind = Text(At(edit.latest(), "kind"));
  edit.name = NameOf(edit.latest());
  edit.ns = NamespaceOf(edit.latest());
  if (edit.ns.empty()) edit.ns = NamespaceOf(edit.stored());
  return edit;
}

const std::vector<std::string>& ControlPlaneUsers() {
  static const std::vector<std::string> kUsers = [] {
    // In a cluster without per-controller credentials, every controller runs as the first of these users.
    std::vector<std::string> users = {
        "system:kube-controller-manager", "system:kube-scheduler",
        // This operator is part of OpenShift, which cannot upgrade unless the operator can write its own Prometheus.
        "system:serviceaccount:openshift-monitoring:cluster-monitoring-operator"};
    for (const char* name :
         {"namespace-controller", "generic-garbage-collector", "statefulset-controller", "persistent-volume-binder",
          "pvc-protection-controller", "expand-controller", "ephemeral-volume-controller", "attachdetach-controller"}) {
      users.push_back(Concat("system:serviceaccount:kube-system:", name));
    }
    return users;
  }();
  return kUsers;
}

}  // namespace stateguard
