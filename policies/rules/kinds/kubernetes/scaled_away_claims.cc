// Under `whenScaled: Delete`, a scale-down deletes the PVCs of the removed replicas. This reads a StatefulSet's
// replicas, ordinals and volumeClaimTemplates, and its PVCs.

#include "policies/rules/rule.h"
#include "policies/storage/fate.h"
#include "policies/storage/protection.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Faults FindScaledAwayClaims(const Context& context) {
  constexpr size_t kMaxNames = 3;
  const Pair spec = context.root->Field("spec");
  const Ordinals before = Ordinals::Of(*context.root->old_value);
  const Ordinals after = Ordinals::Of(*context.root->new_value);
  const auto& templates = Items(At(*spec.old_value, "volumeClaimTemplates"));
  std::vector<std::string> names;
  size_t total = 0;
  for (const Ordinals gone : {Ordinals{before.begin, std::min(before.end, after.begin)},
                              Ordinals{std::max(before.begin, after.end), before.end}}) {
    if (gone.begin >= gone.end || templates.empty()) continue;
    total += static_cast<size_t>(gone.end - gone.begin) * templates.size();
    for (int64_t ordinal = gone.begin; ordinal < gone.end && names.size() < kMaxNames; ++ordinal) {
      for (const Json& claim : templates) {
        if (names.size() < kMaxNames)
          names.push_back(Concat(NameOf(claim), "-", context.edit->name, "-", std::to_string(ordinal)));
      }
    }
  }
  if (total == 0) return {};
  Fault fault = Changed(before.begin == after.begin ? spec.Field("replicas") : spec.Field("ordinals").Field("start"));
  fault.change += " deletes " + Abridged(names, total);
  std::vector<const Json*> claims = context.storage().List(ClaimType(), context.edit->ns).objects;
  std::erase_if(claims, [&](const Json* claim) {
    const auto replica = ReplicaOfClaim(*context.root->old_value, NameOf(*claim));
    return !replica || !before.Include(*replica) || after.Include(*replica);
  });
  const Disks all = DisksOf(context.storage(), context.edit->ns, claims);
  if (!all.empty() && std::ranges::all_of(all, [](const Disk& disk) { return disk.fate == Fate::kDisposable; }))
    return {};
  const Disks disks = AtStake(all);
  fault.detail = DescribeStake(disks);
  fault.self_evident = true;
  if (!claims.empty()) fault.protected_by = NameProtector(context.storage(), context.edit->ns, claims);
  return {WithFate(std::move(fault), context.storage(), context.edit->ns, disks)};
}

Rule LoadScaledAwayClaims(const Config& /*policy*/, Binder& binder) {
  for (const auto* path : {"spec.replicas", "spec.ordinals", "spec.volumeClaimTemplates"}) binder.Reads(path);
  binder.ReadsStorage();
  return FindScaledAwayClaims;
}

}  // namespace

RuleKind ScaledAwayClaimsKind() {
  return {"scaled-away-claims",
          "Names the PVCs of the replicas that leave a StatefulSet's range of ordinals.",
          {},
          {Operation::kUpdate},
          LoadScaledAwayClaims};
}

}  // namespace stateguard
