#include "policies/rules/growing_claims.h"

#include "policies/rules/lookup.h"
#include "policies/storage/claims.h"

namespace stateguard {

GrowingClaims::GrowingClaims(const Config& policy, Binder& binder) {
  if (policy["claims"]) claims_ = binder.LookupName(policy["claims"]);
  if (policy["class"]) class_path_ = binder.Path(policy["class"]);
  if (declared()) binder.Reads(StorageClassType());
}

std::optional<std::string> GrowingClaims::Obstacle(const Pair& change, const ValueType& type,
                                                   const Context& context) const {
  return WhyCannotGrow(*context.cluster, Look(context, claims_),
                       class_path_ ? context.Get(*class_path_, Side::kOld) : Null(),
                       [&](const Json& request) { return std::is_gt(Compare(type, *change.new_value, request)); });
}

Keys GrowingClaims::WithKeys(Keys keys) {
  keys.push_back({"claims", "string", "The lookup that finds the disk's PVCs, whose StorageClasses count."});
  keys.push_back({"class", "string",
                  "The path of the StorageClass, which counts if no PVC is found. If it is unset, the default "
                  "StorageClass counts."});
  return WithGuardedFieldKeys(keys);
}

}  // namespace stateguard
