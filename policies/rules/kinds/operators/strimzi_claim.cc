// Strimzi treats a PVC that is larger than its pool's size as a shrink, and ignores further storage edits. This reads
// the PVC's request, and its KafkaNodePool.

#include "policies/rules/lookup.h"
#include "policies/rules/rule.h"
#include "policies/rules/value_type.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A JBOD PVC is named data-ID-CLUSTER-POOL-NODE.
const Json& VolumeOfClaim(const Json& pool, std::string_view claim_name) {
  const Json& storage = At(pool, "spec", "storage");
  for (const Json& volume : Items(At(storage, "volumes"))) {
    if (claim_name.starts_with(Concat("data-", KeyOf(volume, "id"), "-"))) return volume;
  }
  return storage;
}

Rule LoadStrimziClaim(const Config& policy, Binder& binder) {
  return [size = binder.Reads("spec.resources.requests.storage"),
          lookup = binder.LookupName(policy["pool"])](const Context& context) {
    Faults faults;
    for (const Pair& change : Changes(*context.root, size)) {
      const auto exceeds = [&](const Json& other) {
        return std::is_gt(Compare(ValueType::kQuantity, *change.new_value, other));
      };
      if (!exceeds(*change.old_value)) continue;
      const Json& pool = Look(context, lookup).first();
      const Json& wanted = At(VolumeOfClaim(pool, context.edit->name), "size");
      if (exceeds(wanted))
        faults.emplace_back(Changed(change)).detail =
            Concat("KafkaNodePool ", NameOf(pool), " asks for ", Show(wanted), ".");
    }
    return faults;
  };
}

}  // namespace

RuleKind StrimziClaimKind() {
  return {"strimzi-claim",
          "A PVC must not be raised above the size of its volume in the KafkaNodePool.",
          {{"pool", "string", "The lookup that finds the pool.", true}},
          {Operation::kUpdate},
          LoadStrimziClaim};
}

}  // namespace stateguard
