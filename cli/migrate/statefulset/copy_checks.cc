#include "cli/migrate/statefulset/copy_checks.h"

#include <set>

#include "cli/migrate/statefulset/claim_holds.h"
#include "cli/migrate/statefulset/saved_copy.h"
#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

[[noreturn]] void RefuseCopy(const PlanClient& client, std::string_view reason) {
  const Target& target = client.target();
  throw InputError(Concat("there is no StatefulSet ", target.ns, "/", target.name, ", and the copy in ConfigMap ",
                          CopyName(target), " is stale or was changed: ", Printable(reason),
                          ". Apply the StatefulSet's own manifest with a replica for each of its pods, "
                          "and run this again"));
}

bool IsSealed(const PlanClient& client, const Json& copy) {
  const bool matches = IsSealedOnClaims(client, copy);
  if (!matches && !HeldClaims(client).empty()) RefuseCopy(client, "it is not the copy that grow recorded on the PVCs");
  return matches;
}

// Some versions of Kubernetes write `creationTimestamp: null` into a pod template, and others leave it out.
Json WithoutNulls(const Json& value) {
  Json result = Json::object();
  result.merge_patch(value);
  return result;
}

void CheckRevision(const PlanClient& client, const CheckedCopy& copy) {
  const std::string& name = client.target().name;
  Json newest;
  for (Json& revision : client.List(RevisionType(), name + "-*")) {
    const bool is_its = NameOf(revision) == Concat(name, "-", Label(revision, "controller.kubernetes.io/hash"));
    if (is_its && OwnersOf(revision).empty() && Integer(At(revision, "revision")) > Integer(At(newest, "revision")))
      newest = std::move(revision);
  }
  if (newest.is_null()) RefuseCopy(client, "no orphaned ControllerRevision of that StatefulSet is left");
  if (copy.is_sealed && Text(At(copy.statefulset, "status", "updateRevision")) == NameOf(newest)) return;
  Json recorded = Members(At(newest, "data", "spec", "template"));
  recorded.erase("$patch");
  if (!Same(WithoutNulls(recorded), WithoutNulls(At(copy.statefulset, "spec", "template"))))
    RefuseCopy(client, Concat("its pod template is not that of ", KindAndName(newest)));
}

std::set<std::string> ClaimsMountedBy(const Json& pod) {
  std::set<std::string> names;
  for (const Json& volume : Items(At(pod, "spec", "volumes")))
    names.emplace(Text(At(volume, "persistentVolumeClaim", "claimName")));
  names.erase("");
  return names;
}

bool WouldMakePod(const Json& statefulset, int64_t ordinal, const Json& pod) {
  std::set<std::string> claims = ClaimsMountedBy(At(statefulset, "spec", "template"));
  for (const Json& claim_template : TemplatesOf(statefulset))
    claims.insert(ClaimNameFor(statefulset, claim_template, ordinal));
  return std::ranges::includes(claims, ClaimsMountedBy(pod)) &&
         Text(At(pod, "spec", "subdomain")) == Text(At(statefulset, "spec", "serviceName"));
}

void CheckPods(const PlanClient& client, const CheckedCopy& copy) {
  const Ordinals ordinals = Ordinals::Of(copy.statefulset);
  const std::string prefix = client.target().name + "-";
  int64_t found = 0;
  for (const Json& pod : client.List(PodType(), prefix + "#")) {
    if (IsTerminating(pod)) continue;
    const int64_t ordinal = ParseInteger(NameOf(pod).substr(prefix.size())).value_or(-1);
    if (!ordinals.Include(ordinal)) RefuseCopy(client, Concat("it has no replica for ", KindAndName(pod)));
    if (!copy.is_sealed && !WouldMakePod(copy.statefulset, ordinal, pod))
      RefuseCopy(client, Concat(KindAndName(pod), " has other PVCs or another Service"));
    ++found;
  }
  // Nothing replaces a pod that is evicted meanwhile, so a sealed copy may have more replicas than there are pods.
  if (!copy.is_sealed && found != ordinals.end - ordinals.begin)
    RefuseCopy(client, Concat("it has ", std::to_string(ordinals.end - ordinals.begin), " replicas for ",
                              Counted(static_cast<size_t>(found), "pod")));
}

bool WouldMakeClaim(const Json& claim_template, const Json& claim) {
  const auto agrees = [&](const char* key) {
    const Json& wanted = At(claim_template, "spec", key);
    return wanted.is_null() || Same(wanted, At(claim, "spec", key));
  };
  return std::is_lteq(CompareSizes(RequestOf(claim_template), RequestOf(claim))) &&
         std::ranges::all_of(std::array{"storageClassName", "accessModes", "volumeMode", "volumeName", "selector",
                                        "dataSource", "dataSourceRef"},
                             agrees);
}

void CheckClaimTemplates(const PlanClient& client, const Json& copy) {
  for (const Json& claim_template : TemplatesOf(copy)) {
    const auto is_its = [&](const Json& claim) {
      return ReplicaOfClaim(copy, NameOf(claim)) && WouldMakeClaim(claim_template, claim);
    };
    if (std::ranges::none_of(client.List(ClaimType(), Concat(NameOf(claim_template), "-", NameOf(copy), "-#")), is_its))
      RefuseCopy(client, Concat("no PVC matches its template ", NameOf(claim_template)));
  }
}

// An unsealed copy does not prove these fields, and each could get the StatefulSet or its PVCs deleted, or lift a
// guard.
void DropUnverifiedMetadata(Json& object) {
  if (!At(object, "metadata").is_object()) return;
  Json& metadata = object["metadata"];
  metadata.erase("ownerReferences");
  metadata.erase("finalizers");
  for (const char* field : {"labels", "annotations"}) {
    if (!At(metadata, field).is_object()) continue;
    std::erase_if(metadata[field].get_ref<Json::object_t&>(), [](const auto& entry) {
      return entry.first.starts_with("stateguard.dev/") && !(entry.first == kProtectSwitch && entry.second == "true");
    });
  }
}

}  // namespace

CheckedCopy CheckCopy(const PlanClient& client, Json copy) {
  const Target& target = client.target();
  if (!StatefulSetType().Describes(copy) || NameOf(copy) != target.name || NamespaceOf(copy) != target.ns ||
      TemplatesOf(copy).empty())
    RefuseCopy(client, "it does not hold that StatefulSet");
  const bool is_sealed = IsSealed(client, copy);
  CheckedCopy checked{std::move(copy), is_sealed};
  CheckRevision(client, checked);
  CheckPods(client, checked);
  if (!is_sealed) {
    CheckClaimTemplates(client, checked.statefulset);
    DropUnverifiedMetadata(checked.statefulset);
    for (Json& claim_template : checked.statefulset["spec"]["volumeClaimTemplates"])
      DropUnverifiedMetadata(claim_template);
  }
  return checked;
}

}  // namespace stateguard
