// Removing half of the voting members at once leaves the rest without a majority, so nothing can be written. This reads
// the count at `path`, or a workload's replicas.

#include "policies/rules/guarded_field.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Fault OfLostQuorum(const Pair& count, int64_t members) {
  Fault fault = Changed(count);
  fault.detail =
      Concat("A quorum of ", std::to_string(members), " members is ", std::to_string((members / 2) + 1), ".");
  return fault;
}

Faults FindScaleBelowQuorum(const Context& context) {
  const Json& stored = *context.root->old_value;
  const Pair count = context.root->Field("spec").Field("replicas");
  const int64_t before = AsCount(*count.old_value, 1);
  const int64_t after = AsCount(*count.new_value, 1);
  // Pods that never turned ready are most often a scale-up that is being taken back.
  const bool removes_only_unready =
      !IsEmpty(At(stored, "status")) && AsCount(At(stored, "status", "readyReplicas")) <= after;
  if (!LosesQuorum(before, after) || removes_only_unready) return {};
  const auto votes = [](const Database& database) { return database.container.Passes(database.engine->votes); };
  if (std::ranges::none_of(DatabasesOf(*context.engines, stored), votes)) return {};
  return {OfLostQuorum(count, before)};
}

Rule LoadQuorum(const Config& policy, Binder& binder) {
  if (!policy["path"]) {
    binder.ReadsDatabases();
    return FindScaleBelowQuorum;
  }
  return [field = GuardedField(policy, binder, ValueType::kNumber)](const Context& context) {
    Faults faults;
    for (const auto& move : field.Moves(context, std::partial_ordering::less)) {
      const int64_t members = AsCount(move.baseline);
      if (LosesQuorum(members, AsCount(*move.change.new_value))) faults.push_back(OfLostQuorum(move.change, members));
    }
    return faults;
  };
}

Keys QuorumKeys() {
  Keys keys = WithGuardedFieldKeys({});
  *std::ranges::find(keys, "path", &Key::name) = {
      "path", "string[]", "The count. Left out: the replicas of a workload whose engine votes."};
  return keys;
}

}  // namespace

RuleKind QuorumKind() {
  return {.name = "quorum",
          .doc = "One step must not leave fewer than a majority of the members who vote, unless it leaves none.",
          .keys = QuorumKeys(),
          .operations = {Operation::kUpdate},
          .load = LoadQuorum,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
