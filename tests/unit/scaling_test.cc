#include "policies/cases/case_runner.h"
#include "policies/values/work_meter.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

// Each copy gets keys of its own, and the same ones on both sides of the edit.
template <typename List>
Json::array_t Multiplied(const List& items, int times) {
  Json::array_t copies(items.begin(), items.end());
  for (int copy = 1; copy < times; ++copy) {
    for (Json item : items) {
      for (const char* key : {"name", "component", "id", "metadata.name"}) {
        const FieldPath path = FieldPath::Parse(key);
        const Json& old = path.Get(item);
        if (old.is_string()) {
          path.Set(item, Concat("c", std::to_string(100 + copy), Text(old)));
        } else if (old.is_number_integer()) {
          path.Set(item, old.get<int64_t>() + (copy * 100L));
        }
      }
      copies.push_back(std::move(item));
    }
  }
  return copies;
}

void FindLists(const Json& value, const FieldPath& path, std::set<std::string>& lists) {
  if (value.is_array() && !value.empty()) lists.insert(path.ToString());
  for (const auto& [name, member] : Members(value)) FindLists(member, path.Field(name), lists);
  if (!Items(value).empty()) FindLists(value[0], path.Then({.kind = FieldPath::Step::Kind::kIndex}), lists);
}

// An empty `list` stands for the objects of the cluster.
int64_t WorkOf(CaseRunner& runner, Case test, const std::string& list, int times) {
  if (list.empty()) test.cluster = Multiplied(test.cluster, times);
  for (Json* side : {&test.edit.old_object, &test.edit.new_object}) {
    if (list.empty()) break;
    const FieldPath path = FieldPath::Parse(list);
    if (path.Get(*side).is_array()) path.Set(*side, Multiplied(Items(path.Get(*side)), times));
  }
  ObjectStore cluster = test.MakeCluster();
  const WorkMeter meter;
  runner.Decide(test, cluster);
  return static_cast<int64_t>(meter.steps());
}

// These join two lists that are short in practice, such as the PVCs and the workloads of one database. The deadline of
// a review bounds them. Each is a pack and a list, and an empty list stands for the objects of the cluster.
const std::set<std::pair<std::string, std::string>>& KnownJoins() {
  static const std::set<std::pair<std::string, std::string>> kJoins = {
      {"clickhouse", "spec.templates.volumeClaimTemplates"},
      {"cratedb", ""},
      {"crd", ""},
      {"eck", "spec.nodeSets[0].volumeClaimTemplates"},
      {"generic", ""},
      {"k8ssandra", "spec.cassandra.datacenters"},
      {"k8ssandra", "spec.cassandra.datacenters[0].racks"},
      {"k8ssandra", "spec.cassandra.racks"},
      {"namespace", ""},
      {"workload", ""}};
  return kJoins;
}

// Linear work grows as much from 20 to 30 copies as from 30 to 40. A quadratic part shows even beside a large linear
// one.
TEST(Scaling, ManyTimesTheItemsOfAnyListTakeLinearWork) {
  CaseRunner runner(BuiltInPacks());
  std::set<std::pair<std::string, std::string>> tried;
  for (const Case& test : BuiltInCases()) {
    if (test.expect <= Case::Expect::kPass) continue;
    std::set<std::string> lists;
    if (!test.cluster.empty()) lists.emplace();
    FindLists(test.edit.latest(), {}, lists);
    for (const std::string& list : lists) {
      if (KnownJoins().contains({test.policy.substr(0, test.policy.find('/')), list}) ||
          !tried.emplace(test.where.substr(0, test.where.rfind(':')) + test.policy, list).second)
        continue;
      const int64_t middle = WorkOf(runner, test, list, 30);
      const int64_t first = middle - WorkOf(runner, test, list, 20);
      EXPECT_LE(WorkOf(runner, test, list, 40) - middle, (std::max<int64_t>(first, 0) * 21 / 20) + 200)
          << test.where << " " << test.policy << ": " << list;
    }
  }
}

}  // namespace
}  // namespace stateguard
