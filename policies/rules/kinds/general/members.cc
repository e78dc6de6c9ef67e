// Adding, removing or renaming a pool, rack or disk can strand its data or stall the operator. This reads which entries
// of `each` exist before and after the edit.

#include "policies/rules/evidence.h"
#include "policies/rules/rule.h"
#include "policies/rules/text_template.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct MembersRule {
  bool forbids_adding;
  bool forbids_removing;
  std::vector<Evidence> applied;

  // The edit is a rollback if every entry that it keeps exists, and the entry that it removes never did.
  [[nodiscard]] bool Reverts(const Context& context) const {
    const auto existing = AppliedEntries(applied, context);
    const auto exists = [&](const Pair& entry) { return existing.contains(FoldToDns(entry.key)); };
    if (context.entry->in_new) return exists(*context.entry);
    return !existing.empty() && !exists(*context.entry) &&
           std::ranges::all_of(context.siblings, [&](const Pair& entry) { return !entry.in_new || exists(entry); });
  }

  Faults operator()(const Context& context) const {
    const Pair& entry = *context.entry;
    const bool forbidden = entry.in_new ? forbids_adding : forbids_removing;
    const bool goes_with_outer = context.outer != nullptr && !context.outer->entry->OnBothSides();
    // Removing the second of two entries with the same key only fixes a mistake.
    if (entry.OnBothSides() || entry.repeated || !forbidden || goes_with_outer || Reverts(context)) return {};
    return {{.path = entry.path, .change = entry.in_new ? "added" : "removed"}};
  }
};

Rule LoadMembers(const Config& policy, Binder& binder) {
  if (!policy["each"]) policy.Fail("'each' is missing. It names the entries, as in spec.pools[name].");
  const auto forbid = policy["forbid"].Strings();
  return MembersRule{Contains(forbid, "add"), Contains(forbid, "remove"),
                     LoadApplied(policy, binder, ValueType::kExact)};
}

}  // namespace

RuleKind MembersKind() {
  return {"members",
          "The entries named by `each` must not be added, or removed. A rename is both.",
          {
              {"forbid", "string[]", "What is reported.", true, {"add", "remove"}},
              AppliedEntriesKey(),
          },
          {Operation::kUpdate},
          LoadMembers};
}

}  // namespace stateguard
