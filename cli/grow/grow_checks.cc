#include "cli/grow/grow_checks.h"

#include "policies/model/fault.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/error.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {

size_t ChooseTemplate(const Json& statefulset, const GrowRequest& request) {
  const auto& templates = TemplatesOf(statefulset);
  std::vector<std::string_view> names;
  for (const Json& claim_template : templates) names.push_back(NameOf(claim_template));
  if (names.empty())
    throw InputError(Concat(KindAndName(statefulset), " has no claim template; raise its PVCs with kubectl"));
  const auto named = names.size() == 1 && request.claim_template.empty()
                         ? names.begin()
                         : std::ranges::find(names, request.claim_template);
  if (named == names.end()) throw InputError(Concat("give --template with one of: ", Join(names, ", ")));
  const auto index = static_cast<size_t>(named - names.begin());
  if (std::is_lt(CompareSizes(request.size, RequestOf(templates[index]))))
    throw InputError(
        Concat("the template ", *named, " has ", Show(RequestOf(templates[index])), ", and PVs cannot shrink"));
  return index;
}

void CheckStatefulSet(const Json& statefulset, const StorageFacts& facts) {
  std::string owner;
  if (const Json& controller = ControllerOf(statefulset); !controller.is_null())
    owner = Concat(Text(At(controller, "kind")), " ", Text(At(controller, "name")));
  for (const OwnerLabels& labels : facts.owners) {
    if (const auto name = labels.OwnerOf(statefulset); !name.empty()) owner = Concat(labels.type.kind, " ", name);
  }
  if (!owner.empty())
    throw InputError(Concat(KindAndName(statefulset), " belongs to ", Printable(owner),
                            ", whose operator would undo this; change the size there"));
  // A new StatefulSet does not know which revision the pods had before.
  const Json& status = At(statefulset, "status");
  if (At(statefulset, "spec", "updateStrategy", "type") != "OnDelete" &&
      At(status, "currentRevision") != At(status, "updateRevision"))
    throw InputError(Concat(KindAndName(statefulset), " is part-way through a rollout; let that finish first"));
}

void CheckFinalizers(const Json& statefulset) {
  for (const Json& finalizer : Items(At(statefulset, "metadata", "finalizers"))) {
    // The garbage collector removes its own finalizers.
    if (finalizer == "orphan" || (finalizer == "foregroundDeletion" && IsTerminating(statefulset))) continue;
    throw InputError(Concat(KindAndName(statefulset), " has the finalizer ", Printable(Text(finalizer)),
                            ", so it cannot be made again; have its controller remove it, and run this again"));
  }
}

void CheckClassesAndQuota(ClusterReader& cluster, const GrowRequest& request, const std::vector<const Json*>& claims) {
  std::map<std::string, double> added;
  for (const Json* claim : claims) {
    if (PhaseOf(*claim) != "Bound")
      throw InputError(Concat("PVC ", NameOf(*claim), " is not bound, so it cannot grow"));
    const auto class_name = Text(ClassOf(*claim));
    if (const auto reason = WhyCannotExpand(cluster, class_name))
      throw InputError(Concat("PVC ", NameOf(*claim), " cannot grow. ", *reason));
    for (const std::string& key :
         {std::string("requests.storage"), Concat(class_name, ".storageclass.storage.k8s.io/requests.storage")})
      added[key] += AmountOf(request.size) - AmountOf(RequestOf(*claim));
  }
  // The API server checks the quota one PVC at a time, and would stop half-way, so the total is checked here.
  const ResourceType quotas{.version = "v1", .kind = "ResourceQuota", .resource = "resourcequotas"};
  for (const Json* quota : cluster.Read({.type = quotas, .ns = request.ns}).objects) {
    for (const auto& [key, bytes] : added) {
      const Json& hard = At(*quota, "spec", "hard", key);
      const double left = AmountOf(hard) - AmountOf(At(*quota, "status", "used", key));
      if (!hard.is_null() && bytes > left)
        throw InputError(Concat(KindAndName(*quota), " has ", FormatBytes(std::max(left, 0.0)), " left of ", key,
                                ", and this needs ", FormatBytes(bytes)));
    }
  }
}

}  // namespace stateguard
