// Some operators carry out only one kind of change for each edit, and drop the others. This reads the fields of
// `groups`.

#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::optional<Pair> FirstChange(const std::vector<FieldPath>& paths, const Context& context) {
  for (const FieldPath& path : paths) {
    if (auto changes = Changes(context.Base(path), path); !changes.empty()) return std::move(changes.front());
  }
  return std::nullopt;
}

Rule LoadOneAtATime(const Config& policy, Binder& binder) {
  std::vector<std::vector<FieldPath>> groups;
  for (const Config& group : policy["groups"].List()) groups.push_back(binder.Paths(group));
  if (groups.size() < 2) policy["groups"].Fail("'groups' needs at least two entries");
  return [groups](const Context& context) {
    Faults faults;
    std::optional<Pair> first;
    for (const auto& group : groups) {
      auto change = FirstChange(group, context);
      if (change && first) {
        faults.emplace_back(Changed(*change)).detail = Concat("The same edit changes ", first->path.ToString(), ".");
      }
      if (!first) first = std::move(change);
    }
    return faults;
  };
}

}  // namespace

RuleKind OneAtATimeKind() {
  return {"one-at-a-time",
          "An edit may touch only one of several groups of fields. All but the first that it touches are reported.",
          {{"groups", "any", "A list, of paths or lists of paths.", true}},
          {Operation::kUpdate},
          LoadOneAtATime};
}

}  // namespace stateguard
