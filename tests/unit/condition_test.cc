#include "policies/rules/condition.h"

#include "tests/support/scene.h"

namespace stateguard {
namespace {

struct ConditionRow {
  const char* condition;
  const char* before;
  const char* after;
  bool holds;
  const char* cluster = "[]";
};

Decision DecideOnTrigger(std::string_view keys, const ConditionRow& row, ClusterReader& cluster) {
  const Document pack = AcmePackWith(Concat(
      "lookups: {sets: {kind: StatefulSet, name: 'db-*'}}\n", "conditions: {big: {path: $.spec.n, atLeast: 5}}\n",
      "policies: {id: acme/p, rule: frozen, path: spec.trigger, harm: h, remedy: r, ", keys, "}\n"));
  const Edit edit = EditBetween(AcmeObject(row.before), With(AcmeObject(row.after), "spec.trigger", 1));
  return DecideWhole(Catalog({std::make_shared<const Pack>(LoadPack(pack))}, {}), edit, cluster);
}

void ExpectRows(std::initializer_list<ConditionRow> rows) {
  for (const ConditionRow& row : rows) {
    ObjectStore cluster;
    for (const Json& object : Yaml(row.cluster)) cluster.Add(object);
    for (const bool excuses : {false, true}) {
      const Verdict verdict =
          DecideOnTrigger(Concat(excuses ? "unless: " : "when: ", row.condition), row, cluster).verdict;
      EXPECT_EQ(verdict == Verdict::kDeny, row.holds != excuses)
          << row.condition << " " << row.before << " " << row.after;
    }
  }
}

constexpr const char* kPools = "{pools: [{name: a, count: 1, size: 1Gi}, {name: b, count: 2, size: 500Mi}]}";

TEST(Conditions, AnAbsentFieldPassesOnlyTestsForAbsence) {
  ExpectRows({{"{path: spec.n, present: false}", "{}", "{}", true},
              {"{path: spec.n, noneOf: 1}", "{}", "{}", true},
              {"{path: spec.n, equals: 0}", "{}", "{}", false},
              {"{path: spec.n, atMost: 1}", "{}", "{}", false},
              {"{path: spec.n, noneOf: {path: spec.m}}", "{}", "{n: 1}", false},
              {"{path: 'spec.pools[*].count', all: true, atLeast: 1}", "{}", "{}", false},
              {"{path: 'spec.pools[*].count', all: true, present: false}", "{}", "{}", true},
              {"{path: spec.n, changed: true}", "{}", "{n: 1}", true},
              {"{path: spec.n, changed: true, all: true}", "{}", "{}", false}});
}

TEST(Conditions, AWildcardNeedsOneValueOrAll) {
  ExpectRows({{"{path: 'spec.pools[name].count', equals: 2}", "{}", kPools, true},
              {"{path: 'spec.pools[name].count', equals: 2, all: true}", "{}", kPools, false},
              {"{path: 'spec.pools[name].count', atLeast: 1, all: true}", "{}", kPools, true},
              {"{path: 'spec.pools[name].count', equals: 2, in: old}", "{}", kPools, false}});
}

TEST(Conditions, AllAppliesToChanged) {
  const char* one = "{pools: [{name: a, count: 7}, {name: b, count: 2}]}";
  const char* both = "{pools: [{name: b, count: 7}, {name: a, count: 7}, {name: c, n: 1}]}";
  ExpectRows({{"{path: 'spec.pools[name].count', changed: true}", kPools, one, true},
              {"{path: 'spec.pools[name].count', changed: true, all: true}", kPools, one, false},
              {"{path: 'spec.pools[name].count', changed: true, all: true}", kPools, both, true},
              {"{path: 'spec.pools[name].count', changed: false}", kPools, one, false},
              {"{path: 'spec.pools[name].count', changed: false, all: true}", kPools, kPools, true},
              {"{path: [spec.a, spec.b], changed: true, all: true}", "{a: 1, b: 1}", "{a: 2, b: 1}", false},
              {"{path: spec.a, changed: true, as: quantity}", "{a: 1Gi}", "{a: 1024Mi}", false}});
}

TEST(Conditions, AWildcardOperandTakesNamesAndQuantities) {
  const char* spec = "{main: b, max: 700Mi, pools: [{name: a, size: 1Gi}, {name: b, size: 500Mi}]}";
  ExpectRows({{"{path: spec.main, oneOf: {path: 'spec.pools[*].name'}}", "{}", spec, true},
              {"{path: spec.main, noneOf: {path: 'spec.pools[*].name'}}", "{}", spec, false},
              {"{path: spec.main, noneOf: {path: 'spec.none[*].name'}}", "{}", spec, true},
              {"{path: spec.max, below: {path: 'spec.pools[*].size'}}", "{}", spec, true},
              {"{path: spec.max, atLeast: {path: 'spec.pools[*].size'}}", "{}", spec, false},
              {"{path: spec.max, atLeast: {path: 'spec.pools[*].name'}}", "{}", spec, false}});
}

TEST(Conditions, SomeAndNoneAskOfOneItem) {
  ExpectRows(
      {{"{some: 'spec.pools[name]', where: [{path: name, equals: a}, {path: count, equals: 2}]}", "{}", kPools, false},
       {"{some: 'spec.pools[name]', where: [{path: name, equals: b}, {path: count, equals: 2}]}", "{}", kPools, true},
       {"{some: 'spec.pools[*]', atLeast: 2}", "{}", kPools, true},
       {"{some: 'spec.pools[*]', atLeast: 3}", "{}", kPools, false},
       {"{some: 'spec.pools[*]'}", kPools, "{}", false},
       {"{some: 'spec.pools[*]', in: old}", kPools, "{}", true},
       {"{none: 'spec.pools[*]', where: {path: count, equals: 1}}", "{}", "{}", true},
       {"{some: 'spec.pools[name]', where: {path: count, changed: true}}", kPools, "{pools: [{name: b, count: 2}]}",
        false},
       {"{some: 'spec.pools[name]', where: {none: '$.spec.racks[*]', where: {path: pool, equals: {outer: name}}}}",
        "{}", "{pools: [{name: a}, {name: b}], racks: [{pool: a}]}", true}});
}

TEST(Conditions, SomeAsksOfOneObjectOfALookup) {
  const char* sets = R"([{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db-1}, spec: {a: 1, b: 2}},
                         {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db-2}, spec: {a: 2, b: 1}}])";
  const char* both =
      "{some: {lookup: sets}, where: [{path: spec.a, equals: 1}, {path: spec.b, equals: {outer: spec.n}}]}";
  ExpectRows({{both, "{}", "{n: 1}", false, sets},
              {both, "{}", "{n: 2}", true, sets},
              {"{none: {lookup: sets}}", "{}", "{}", true}});
}

TEST(Conditions, AFailedLookupNeverDenies) {
  ObjectStore cluster;
  cluster.Withhold(StatefulSetType(), {.status = Reading::Status::kUnavailable, .error = "down"});
  const ConditionRow row{"", "{}", "{n: 9}", false};
  for (const char* keys : {"when: {none: {lookup: sets}}", "unless: {some: {lookup: sets}}",
                           "when: {anyOf: [{path: spec.n, equals: 1}, {none: {lookup: sets}}]}"})
    EXPECT_EQ(DecideOnTrigger(keys, row, cluster).verdict, Verdict::kWarn) << keys;
  EXPECT_EQ(DecideOnTrigger("when: {anyOf: [{none: {lookup: sets}}, big]}", row, cluster).verdict, Verdict::kDeny);
}

TEST(Conditions, CombineAndExtract) {
  ExpectRows(
      {{"{anyOf: [big, {path: spec.m, present: true}]}", "{}", "{n: 1, m: 1}", true},
       {"{allOf: [big, {path: spec.m, present: true}]}", "{}", "{n: 1, m: 1}", false},
       {"{path: spec.i, extract: ':([0-9]+)', as: number, equals: {path: spec.n}}", "{}", "{i: 'pg:16.4', n: 16}",
        true},
       {"{path: spec.n, as: number, below: {path: spec.i, extract: ':([0-9]+)'}}", "{}", "{i: 'pg:19', n: 16}", true},
       {"{path: spec.i, extract: ':([0-9]+)', present: false}", "{}", "{i: 'pg:latest'}", true},
       {"{path: spec.i, extract: ':([0-9]+)', changed: true}", "{i: 'pg:16.4'}", "{i: 'pg:16.6'}", false}});
}

TEST(Conditions, WhatHasNoMeaningIsRefusedAtLoad) {
  for (const auto& [condition, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"{some: spec.pools}", "must name the items"},
           {"{some: 'spec.pools[*]', equals: 1}", "unknown key 'equals'"},
           {"{none: 'spec.pools[*]', atLeast: 2}", "unknown key 'atLeast'"},
           {"{anyOf: [loop], path: a}", "unknown key 'path'"},
           {"{allOf: []}", "needs at least one"},
           {"{path: a, equals: 1, where: loop}", "unknown key 'where'"},
           {"{path: a, equals: {outer: b}}", "'outer' goes only under"},
           {"{path: a, extract: x, present: true}", "a group in parentheses"},
           {"loop", "does a named one use itself"}}) {
    const Document pack = AcmePackWith(
        Concat("conditions: {loop: {anyOf: [loop, loop]}}\n",
               "policies: {id: acme/p, rule: frozen, path: a, harm: h, remedy: r, when: ", condition, "}\n"));
    EXPECT_TRUE(Mentions(ErrorOf([&] { LoadPack(pack); }), cause)) << condition;
  }
}

}  // namespace

}  // namespace stateguard
