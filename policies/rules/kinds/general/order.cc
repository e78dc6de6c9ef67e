// An operator that pairs entries by position sees a reordered list as a change to every entry. This reads the keys of
// the entries at `path`.

#include "policies/rules/evidence.h"
#include "policies/rules/rule.h"
#include "policies/rules/text_template.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct OrderRule {
  FieldPath list;
  FieldPath having;
  bool append_only;
  std::vector<Evidence> applied;

  [[nodiscard]] const Pair* FirstMoved(const std::vector<Pair>& entries) const {
    size_t last_old_index = 0;
    bool after_new_entry = false;
    for (const Pair& entry : entries) {
      if (having.Get(*entry.old_value).is_null()) {
        after_new_entry = true;
      } else if (entry.old_index < last_old_index || (append_only && after_new_entry)) {
        return &entry;
      } else {
        last_old_index = entry.old_index;
      }
    }
    return nullptr;
  }

  [[nodiscard]] bool Reverts(const std::vector<Pair>& entries, const Context& context) const {
    const auto existing = AppliedEntries(applied, context);
    size_t last = 0;
    return std::ranges::all_of(entries, [&](const Pair& entry) {
      const auto found = existing.find(FoldToDns(entry.key));
      return found != existing.end() && found->second >= std::exchange(last, found->second);
    });
  }

  Faults operator()(const Context& context) const {
    const Pair& base = context.Base(list);
    if (!base.OnBothSides()) return {};
    std::vector<Pair> entries = Expand(base, list);
    std::erase_if(entries, [&](const Pair& entry) { return having.Get(*entry.new_value).is_null(); });
    const Pair* moved = FirstMoved(entries);
    if (moved == nullptr || Reverts(entries, context)) return {};
    return {{.path = moved->path,
             .change = Concat("moved from position ", std::to_string(moved->old_index), " to ",
                              std::to_string(moved->new_index))}};
  }
};

Rule LoadOrder(const Config& policy, Binder& binder) {
  return OrderRule{binder.Path(policy["path"]), policy["having"] ? policy["having"].Path() : FieldPath(),
                   policy["appendOnly"].BoolOr(false), LoadApplied(policy, binder, ValueType::kExact)};
}

}  // namespace

RuleKind OrderKind() {
  return {"order",
          "The entries of a list must keep their order, for an operator that pairs them by position.",
          {
              {"path", "string", "The entries, as in `spec.pools[name]`.", true},
              {"having", "string", "Count only entries that have this field."},
              {"appendOnly", "boolean", "Also report a new entry that comes before an old one."},
              AppliedEntriesKey(),
          },
          {Operation::kUpdate},
          LoadOrder};
}

}  // namespace stateguard
