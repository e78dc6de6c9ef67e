// Kubernetes refuses to shrink a PVC, or to grow one whose StorageClass does not allow it, and some deployers answer
// that by deleting it. This reads the PVC's request, capacity and StorageClass.

#include "policies/rules/rule.h"
#include "policies/rules/value_type.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::optional<std::string> WhyCannotLower(const Json& stored, const Json& size, ClusterReader& cluster) {
  const Json& capacity = CapacityOf(stored);
  if (capacity.is_null()) return "";
  if (!std::is_gt(Compare(ValueType::kQuantity, size, capacity))) return Concat("The PV has ", Show(capacity), ".");
  const auto server = cluster.ServerVersion();
  if (server && server->Truncated(2) < Version{{1, 32, 0}}) return "Lowering an unmet request needs Kubernetes 1.32.";
  return std::nullopt;
}

std::optional<std::string> WhyCannotRaise(const Json& stored, ClusterReader& cluster) {
  // A PVC whose manifest names no StorageClass got the default one when it was created.
  const bool is_manifest = At(stored, "status", "phase").is_null();
  if (!is_manifest || !ClassOf(stored).is_null()) return WhyCannotExpand(cluster, Text(ClassOf(stored)));
  const Json name = DefaultClassName(cluster);
  return name.is_null() ? std::nullopt : WhyCannotExpand(cluster, Text(name));
}

Rule LoadClaimResize(const Config& policy, Binder& binder) {
  binder.Reads("spec.storageClassName");
  binder.Reads("status");
  binder.Reads(StorageClassType());
  return [size = binder.Reads("spec.resources.requests.storage"),
          lowering = policy["judges"].String() == "lowering"](const Context& context) {
    const Json& stored = *context.root->old_value;
    Faults faults;
    for (const Pair& change : Changes(*context.root, size)) {
      const auto order = Compare(ValueType::kQuantity, *change.new_value, *change.old_value);
      std::optional<std::string> reason;
      if (lowering && std::is_lt(order)) reason = WhyCannotLower(stored, *change.new_value, *context.cluster);
      if (!lowering && std::is_gt(order)) reason = WhyCannotRaise(stored, *context.cluster);
      if (reason) faults.push_back(FaultOfBlockedGrowth(change, *reason));
    }
    return faults;
  };
}

}  // namespace

RuleKind ClaimResizeKind() {
  return {"claim-resize",
          "Reports a resize of a bound PVC that Kubernetes refuses.",
          {{"judges", "string", "Which direction.", true, {"lowering", "raising"}}},
          {Operation::kUpdate},
          LoadClaimResize};
}

}  // namespace stateguard
