// cass-operator moves no nodes between racks, so a new rack needs nodes of its own. This reads a datacenter's size and
// racks.

#include "policies/rules/evidence.h"
#include "policies/rules/rule.h"
#include "policies/rules/text_template.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

struct CassandraRacks {
  FieldPath racks;
  FieldPath size;
  std::vector<Evidence> applied;

  Faults operator()(const Context& context) const {
    const auto count = [&](Side side) { return std::ssize(Items(context.Get(racks, side))); };
    const auto nodes = [&](Side side) { return AsCount(context.Get(size, side)); };
    const int64_t added = count(Side::kNew) - count(Side::kOld);
    if (added <= 0 || count(Side::kOld) == 0) return {};
    const int64_t smallest_rack = nodes(Side::kOld) / count(Side::kOld);
    const int64_t needed = nodes(Side::kOld) + (smallest_rack * added);
    if (nodes(Side::kNew) >= needed) return {};
    const auto existing = AppliedEntries(applied, context);
    const auto is_new = [&](const Pair& rack) { return !rack.in_old && !existing.contains(FoldToDns(rack.key)); };
    if (std::ranges::none_of(Expand(*context.root, FieldPath::Parse("spec.racks[name]")), is_new)) return {};
    return {{.path = racks,
             .change = Concat(Counted(static_cast<size_t>(added), "rack"), " added with size ",
                              std::to_string(nodes(Side::kNew))),
             .after = std::to_string(needed)}};
  }
};

Rule LoadCassandraRacks(const Config& policy, Binder& binder) {
  return CassandraRacks{binder.Reads("spec.racks"), binder.Reads("spec.size"),
                        LoadApplied(policy, binder, ValueType::kExact)};
}

}  // namespace

RuleKind CassandraRacksKind() {
  return {"cassandra-racks",
          "Each new rack must bring as many nodes as the smallest old rack has. `{new}` is the size that would.",
          {AppliedEntriesKey()},
          {Operation::kUpdate},
          LoadCassandraRacks};
}

}  // namespace stateguard
