// Two entries with one name fight over the same StatefulSet. This reads the keys of the entries at `path`.

#include "policies/rules/rule.h"

namespace stateguard {
namespace {

Rule LoadUnique(const Config& policy, Binder& binder) {
  return [list = binder.Path(policy["path"])](const Context& context) {
    Faults faults;
    for (const Pair& entry : Expand(context.Base(list), list)) {
      if (entry.repeated && entry.in_new && !entry.in_old) {
        faults.push_back({.path = entry.path, .change = "repeats " + Show(entry.key), .after = Show(entry.key)});
      }
    }
    return faults;
  };
}

}  // namespace

RuleKind UniqueKind() {
  return {"unique",
          "No two entries of a list may share a key.",
          {{"path", "string", "The entries, as in `spec.pools[name]`.", true}},
          {Operation::kCreate, Operation::kUpdate, Operation::kScan},
          LoadUnique};
}

}  // namespace stateguard
