// Some values do harm from the moment that they are written. This reads the fields at `path`, and the policy's
// conditions say which values matter.

#include "policies/rules/rule.h"

namespace stateguard {
namespace {

Rule LoadNewValue(const Config& policy, Binder& binder) {
  return [paths = binder.Paths(policy["path"])](const Context& context) {
    Faults faults;
    for (const FieldPath& path : paths) {
      for (const Pair& place : Expand(context.Base(path), path)) {
        if (!place.new_value->is_null() && !Same(*place.old_value, *place.new_value)) faults.push_back(Changed(place));
      }
    }
    return faults;
  };
}

}  // namespace

RuleKind NewValueKind() {
  return {"new-value",
          "Reports a field that is set or changed, in a new object or entry too. Its `when` says which values matter.",
          {{"path", "string[]", "The field.", true}},
          {Operation::kCreate, Operation::kUpdate, Operation::kScan},
          LoadNewValue};
}

}  // namespace stateguard
