// Some operators lose track of a disk that grows again before its last resize has ended. This reads the size at `path`,
// and the request and capacity of each PVC.

#include "policies/rules/guarded_field.h"
#include "policies/rules/lookup.h"
#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Rule LoadResizeSettled(const Config& policy, Binder& binder) {
  return [size = GuardedField(policy, binder, ValueType::kQuantity),
          claims = binder.LookupName(policy["claims"])](const Context& context) {
    Faults faults;
    for (const Pair& change : size.Changed(context)) {
      if (!std::is_gt(Compare(size.type(), *change.new_value, *change.old_value))) continue;
      for (const Json* claim : Look(context, claims).objects) {
        if (!IsResizing(*claim) || !std::is_gt(Compare(size.type(), *change.new_value, RequestOf(*claim)))) continue;
        faults.emplace_back(Changed(change)).detail = Concat(
            "PVC ", NameOf(*claim), " asks for ", Show(RequestOf(*claim)), " and has ", Show(CapacityOf(*claim)), ".");
        break;
      }
    }
    return faults;
  };
}

}  // namespace

RuleKind ResizeSettledKind() {
  return {"resize-settled",
          "A disk must not grow again while one of its PVCs is still resizing.",
          WithGuardedFieldKeys({{"claims", "string", "The lookup that finds the disk's PVCs.", true}}),
          {Operation::kUpdate},
          LoadResizeSettled};
}

}  // namespace stateguard
