// A disk cannot grow unless its StorageClass allows that, and most operators stall on the attempt. This reads the size
// at `path`, the disk's PVCs and their StorageClasses.

#include "policies/rules/growing_claims.h"
#include "policies/rules/rule.h"
#include "policies/storage/claims.h"

namespace stateguard {
namespace {

Rule LoadExpandable(const Config& policy, Binder& binder) {
  binder.Reads(StorageClassType());
  return [size = GuardedField(policy, binder, ValueType::kQuantity),
          claims = GrowingClaims(policy, binder)](const Context& context) {
    Faults faults;
    for (const Pair& change : size.Changed(context)) {
      if (!std::is_gt(Compare(size.type(), *change.new_value, *change.old_value)) || size.Reverts(change, context))
        continue;
      if (auto reason = claims.Obstacle(change, size.type(), context))
        faults.push_back(FaultOfBlockedGrowth(change, std::move(*reason)));
    }
    return faults;
  };
}

}  // namespace

RuleKind ExpandableKind() {
  return {"expandable",
          "A disk may grow only on a StorageClass that allows it.",
          GrowingClaims::WithKeys({}),
          {Operation::kUpdate},
          LoadExpandable};
}

}  // namespace stateguard
