// Removing a release from a repository uninstalls its chart. Where the chart cannot be rendered, the values show which
// disks it has asked for.

#include "policies/model/helm_release.h"
#include "policies/rules/kinds/generic/disk_fields.h"
#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool IsSpared(const Context& context, const DiskField& field) {
  const auto keeps = [](const Json& map) {
    return At(map, "enabled") == false || At(map, "retain") == true || !Text(At(map, "existingClaim")).empty() ||
           At(map, "resourcePolicy") == "keep" || At(map, "annotations", "helm.sh/resource-policy") == "keep";
  };
  const FieldPath& path = field.pair.path;
  for (size_t depth = 1; depth < path.steps().size(); ++depth) {
    // Kubernetes creates the PVCs of a volumeClaimTemplate, so Helm does not delete them.
    if (keeps(path.Slice(0, depth).Get(context.edit->old_object)) ||
        MatchesGlob("*claimtemplate*", Lower(path.steps()[depth].name)))
      return true;
  }
  return At(context.storage().Get(StorageClassType(), "", Text(*field.named_class)), "reclaimPolicy") == "Retain";
}

Faults FindReleaseDisks(const Context& context) {
  const Json& resource = context.edit->old_object;
  // In a cluster, the rule kind takes-resources reads the PVCs themselves.
  if (!UidOf(resource).empty() || !UninstallsWhenDeleted(resource)) return {};
  std::vector<std::string> disks;
  for (const HelmRelease& release : HelmReleasesOf(resource)) {
    for (const DiskField& field : DiskSizesIn({.path = release.values, .new_value = &release.values.Get(resource)})) {
      if (!IsSpared(context, field))
        disks.push_back(Concat(field.pair.path.ToString(), " (", Show(*field.pair.new_value), ")"));
    }
  }
  if (disks.empty()) return {};
  return {{.change = "uninstalled", .detail = Concat("Its values ask for ", Abridged(disks, disks.size()), ".")}};
}

}  // namespace

RuleKind ReleaseDisksKind() {
  return {"release-disks",
          "Reports the removal of a Helm release's manifest whose values ask for disks that nothing keeps.",
          {},
          {Operation::kDelete},
          [](const Config& /*policy*/, Binder& binder) -> Rule {
            binder.Reads("spec");
            binder.Reads(StorageClassType());
            return FindReleaseDisks;
          }};
}

}  // namespace stateguard
