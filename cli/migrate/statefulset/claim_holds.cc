#include "cli/migrate/statefulset/claim_holds.h"

#include "cli/migrate/statefulset/saved_copy.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// The annotation's value is STATEFULSET/SEAL, since the names of two StatefulSets' PVCs can match the same pattern.
constexpr const char* kHoldAnnotation = "stateguard.dev/held-by-grow";

// Returns the seal that a hold has recorded on the PVC, or "" if the PVC is not held.
std::string SealOn(const Json& claim, const Target& target) {
  const std::string_view mark = Annotation(claim, kHoldAnnotation);
  return std::string(mark.starts_with(target.name + "/") ? mark.substr(target.name.size() + 1) : "");
}

std::vector<Json> ClaimsOfAnyTemplate(const PlanClient& client) {
  std::vector<Json> claims = client.List(ClaimType(), Concat("*-", client.target().name, "-#"));
  std::erase_if(claims, [](const Json& claim) { return IsTerminating(claim); });
  return claims;
}

bool HasReplicaFor(const Json& statefulset, const Json& claim) {
  const auto ordinal = ReplicaOfClaim(statefulset, NameOf(claim));
  return ordinal && Ordinals::Of(statefulset).Include(*ordinal);
}

Json::array_t OwnersBesideTheHold(const Json& claim) {
  Json::array_t owners = OwnersOf(claim);
  std::erase_if(owners, [](const Json& owner) { return NamespaceType().Describes(owner); });
  return owners;
}

ApiWrite HoldPatch(const Json& claim, const Json& owners, const Json& mark) {
  return PatchOf(ClaimType(), claim,
                 {{"metadata", {{"ownerReferences", owners}, {"annotations", {{kHoldAnnotation, mark}}}}}});
}

std::vector<ApiWrite> MissingHolds(const PlanClient& client, const Json& copy) {
  const Target& target = client.target();
  const Json ns = client.Get(NamespaceType(), target.ns);
  const Json holder = {{"apiVersion", "v1"}, {"kind", "Namespace"}, {"name", target.ns}, {"uid", UidOf(ns)}};
  const std::string seal = SealOf(copy);
  std::vector<ApiWrite> requests;
  for (const Json& claim : ClaimsOfAnyTemplate(client)) {
    Json::array_t owners = OwnersBesideTheHold(claim);
    const bool has_holder = owners.size() < OwnersOf(claim).size();
    const std::string found = SealOn(claim, target);
    // If somebody else has made the Namespace an owner, the PVC is safe, and that reference is not ours to remove.
    if (!HasReplicaFor(copy, claim) || (has_holder && (found.empty() || found == seal))) continue;
    owners.push_back(holder);
    requests.push_back(HoldPatch(claim, owners, Concat(target.name, "/", seal)));
  }
  return requests;
}

bool IsSafeWithoutHold(const PlanClient& client, const Json& live, const Json& claim) {
  const auto is_going = [&](const Json& owner) {
    return PodType().Describes(owner) ||
           (StatefulSetType().Describes(owner) && Text(At(owner, "name")) == NameOf(live) &&
            At(owner, "uid") != At(live, "metadata", "uid"));
  };
  if (std::ranges::any_of(OwnersOf(claim), is_going)) return false;
  // A surplus pod that still exists may yet be made the PVC's owner.
  const std::string_view name = NameOf(claim);
  return HasReplicaFor(live, claim) ||
         client.Get(PodType(), Concat(NameOf(live), name.substr(name.rfind('-')))).is_null();
}

}  // namespace

std::vector<Json> HeldClaims(const PlanClient& client) {
  std::vector<Json> claims = ClaimsOfAnyTemplate(client);
  std::erase_if(claims, [&](const Json& claim) { return SealOn(claim, client.target()).empty(); });
  return claims;
}

bool IsSealedOnClaims(const PlanClient& client, const Json& copy) {
  const std::string seal = SealOf(copy);
  return std::ranges::any_of(HeldClaims(client),
                             [&](const Json& claim) { return SealOn(claim, client.target()) == seal; });
}

void HoldClaims(const PlanClient& client, const Json& copy) {
  client.Await("the PVCs to hold still", [&] {
    return std::ranges::all_of(MissingHolds(client, copy), [&](const ApiWrite& hold) { return client.TryWrite(hold); });
  });
}

void DryRunHold(const PlanClient& client, const Json& copy) {
  // A conflict says nothing about whether the real write would be admitted.
  client.Await("the PVCs to hold still", [&] {
    return std::ranges::all_of(MissingHolds(client, copy),
                               [&](const ApiWrite& hold) { return client.TryWrite(AsDryRun(hold)); });
  });
}

void CheckNoReplicaIsLost(const PlanClient& client, const Json& live, const std::vector<Json>& held) {
  std::vector<std::string> left;
  int64_t end = Ordinals::Of(live).end;
  for (const Json& claim : held) {
    if (HasReplicaFor(live, claim)) continue;
    left.emplace_back(NameOf(claim));
    end = std::max(end, std::min<int64_t>(ReplicaOfClaim(live, NameOf(claim)).value_or(0), INT32_MAX) + 1);
  }
  if (left.empty()) return;
  const Target& target = client.target();
  throw std::runtime_error(Concat(
      KindAndName(live), " has lost replicas since the first run. Their PVCs are kept: ", Join(left, ", "),
      ". Bring them back with `kubectl -n ", target.ns, " scale statefulset/", target.name,
      " --replicas=", std::to_string(end - Ordinals::Of(live).begin), "`, or accept the new count with `kubectl -n ",
      target.ns, " delete configmap/", CopyName(target), "`. Then run this again"));
}

void ReleaseClaims(const PlanClient& client) {
  client.Await("the held PVCs to lose the owners that are going away", [&] {
    const Json live = client.StatefulSet();
    if (live.is_null() || IsTerminating(live)) throw std::runtime_error("somebody else has deleted the StatefulSet");
    return std::ranges::all_of(HeldClaims(client), [&](const Json& claim) {
      return IsSafeWithoutHold(client, live, claim) &&
             client.TryWrite(HoldPatch(claim, OwnersBesideTheHold(claim), Json()));
    });
  });
}

}  // namespace stateguard
