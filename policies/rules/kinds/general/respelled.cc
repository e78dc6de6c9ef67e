// An operator that compares text sees 1Gi -> 1024Mi as a change, and may restart the database for it. This reads the
// value at `path`.

#include "policies/rules/guarded_field.h"
#include "policies/rules/rule.h"

namespace stateguard {
namespace {

Rule LoadRespelled(const Config& policy, Binder& binder) {
  return [field = GuardedField(policy, binder, ValueType::kQuantity)](const Context& context) {
    Faults faults;
    for (const Pair& edit : field.Edited(context)) {
      const Json& before = *edit.old_value;
      const Json& after = *edit.new_value;
      if (!Same(before, after) && Equal(field.type(), before, after)) faults.push_back(Changed(edit));
    }
    return faults;
  };
}

}  // namespace

RuleKind RespelledKind() {
  return {"respelled",
          "An equal value must keep its spelling, for an operator that compares text.",
          WithGuardedFieldKeys({}),
          {Operation::kUpdate},
          LoadRespelled};
}

}  // namespace stateguard
