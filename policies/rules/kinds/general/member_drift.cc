// A pool that an operator has silently dropped, or never removed, shows only in its StatefulSets. This compares their
// keys with the entries at `path`.

#include "policies/rules/evidence.h"
#include "policies/rules/rule.h"
#include "policies/rules/text_template.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Rule LoadMemberDrift(const Config& policy, Binder& binder) {
  return [list = binder.Path(policy["path"]),
          applied = LoadApplied(policy, binder, ValueType::kExact)](const Context& context) {
    auto existing = AppliedEntries(applied, context);
    Faults faults;
    // If nothing is found at all, the operator has not started yet, or it names things differently.
    if (existing.empty()) return faults;
    for (const Pair& entry : Expand(context.Base(list), list)) {
      if (existing.erase(FoldToDns(entry.key)) == 0 && !entry.repeated)
        faults.push_back({.path = entry.path, .change = "has no StatefulSet"});
    }
    for (const Pair& whole : Expand(context.Base(list), list.Slice(0, list.steps().size() - 1))) {
      for (const auto& [key, position] : existing)
        faults.push_back({.path = whole.path, .change = Concat("lacks ", key, ", which has a StatefulSet")});
    }
    return faults;
  };
}

}  // namespace

RuleKind MemberDriftKind() {
  return {"member-drift",
          "Finds entries that have no StatefulSet, and StatefulSets that have no entry.",
          {
              {"path", "string", "The entries, as in `spec.pools[name]`.", true},
              {"applied", "evidence[]", "Where the StatefulSets show their keys.", true},
          },
          {Operation::kScan},
          LoadMemberDrift};
}

}  // namespace stateguard
