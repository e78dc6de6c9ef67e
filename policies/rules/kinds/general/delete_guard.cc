// Deleting a resource can delete its PVCs, or what the resource stands for inside the database. This reads the delete's
// propagation policy, and the PVCs and PVs that belong to the resource.

#include <set>

#include "policies/model/finding.h"
#include "policies/rules/rule.h"
#include "policies/storage/cascade.h"
#include "policies/storage/fate.h"
#include "policies/storage/protection.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct DeleteGuard {
  bool even_if_orphaning;
  bool unless_retained;
  bool deletes_claims;

  // Returns the PVCs that the pack attributes to the object, other than those in `owned`.
  static std::vector<const Json*> DeclaredClaims(const Context& context, const std::vector<const Json*>& owned) {
    const Context* object = &context;
    while (object->outer != nullptr) object = object->outer;
    std::vector<const Json*> claims = ClaimsLabelledFor(context.storage(), *context.edit);
    if (object->declared_claims) std::ranges::copy(object->declared_claims(*object), std::back_inserter(claims));
    std::set<std::string_view> seen;
    for (const Json* claim : owned) seen.insert(NameOf(*claim));
    std::erase_if(claims, [&](const Json* claim) { return !seen.insert(NameOf(*claim)).second; });
    return claims;
  }

  Faults operator()(const Context& context) const {
    const Edit& edit = *context.edit;
    if (edit.Orphans() && !even_if_orphaning) return {};
    const Storage storage = context.storage();
    std::vector<const Json*> claims = ClaimsGoingWith(storage, edit);
    // If the resource owns some PVCs, the others are the ones that the operator keeps.
    const Disks owned = deletes_claims ? Disks() : AtStake(DisksOf(storage, edit.ns, claims));
    const auto declared =
        claims.empty() || even_if_orphaning ? DeclaredClaims(context, claims) : std::vector<const Json*>();
    claims.insert(claims.end(), declared.begin(), declared.end());
    const Disks all = DisksOf(storage, edit.ns, claims);
    const Disks lost = AtStake(all);
    // The policy protect/delete covers the PVCs that Kubernetes deletes, so only the others count here.
    const std::string protector = NameProtector(storage, edit.ns, declared);
    if (unless_retained && !all.empty() && lost.empty() && protector.empty()) return {};
    Fault fault{.change = "deleted", .detail = DescribeStake(lost), .self_evident = true, .protected_by = protector};
    return {WithFate(std::move(fault), storage, edit.ns, deletes_claims ? lost : owned)};
  }
};

Rule LoadDeleteGuard(const Config& policy, Binder& binder) {
  binder.ReadsStorage();
  for (const char* path : {"$.spec.replicas", "$.spec.ordinals", "$.spec.volumeClaimTemplates",
                           "$.spec.persistentVolumeClaimRetentionPolicy"})
    binder.Reads(path);
  const bool unless_retained = policy["unlessRetained"].BoolOr(false);
  // Only a policy about the loss of the PVCs may assume that the operator deletes PVCs that the resource does not own.
  const bool loses_data = policy["dataLoss"].BoolOr(policy["category"].StringOr("") == kDataLoss);
  const bool deletes_claims = unless_retained || (loses_data && !policy["irreversible"].BoolOr(false));
  return DeleteGuard{policy["evenIfOrphaning"].BoolOr(false), unless_retained, deletes_claims};
}

}  // namespace

RuleKind DeleteGuardKind() {
  return {
      "delete-guard",
      "Reports a delete, unless it has `--cascade=orphan`, and names the PVCs at stake.",
      {{"evenIfOrphaning", "boolean", "Report an orphaning delete too, for an operator that deletes the PVCs itself."},
       {"unlessRetained", "boolean", "Stay silent if PVCs are found, and all are retained or disposable."}},
      {Operation::kDelete},
      LoadDeleteGuard};
}

}  // namespace stateguard
