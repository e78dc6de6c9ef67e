#include <set>

#include "policies/cases/case_runner.h"
#include "policies/cases/mutation.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

constexpr std::string_view kAcmeHead = R"(apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: acme}
match: {group: db.example.com, kind: Acme, resource: acmes}
policies:
  - id: acme/size
    harm: It hurts.
    remedy: Do not.
)";

Document AcmePack(std::string_view rest) { return YamlDocument(Concat(kAcmeHead, rest)); }

Document AcmeCases(std::string_view cases) {
  return YamlDocument(
      Concat("apiVersion: stateguard.dev/v1alpha1\nkind: PolicyCases\n",
             "object: {apiVersion: db.example.com/v1, kind: Acme, metadata: {name: a}, spec: {size: 2Gi, tier: a}}\n",
             "cases: {acme/size: ", cases, "}"));
}

TEST(BuiltInPacks, PassTheirCasesAndMatchEveryPath) {
  const TestReport report = TestPacks(BuiltInPackFiles(true));
  EXPECT_GT(report.cases, 0);
  EXPECT_EQ(Join(report.failures, "\n"), "");
  EXPECT_EQ(Join(report.unmatched_paths, "\n"), "");
}

TEST(BuiltInPacks, CiteEvidenceAndUseEveryRuleKind) {
  std::set<const RuleKind*> used;
  for (const auto& pack : BuiltInPacks()) {
    for (const Policy& policy : pack->policies) {
      used.insert(policy.kind);
      EXPECT_FALSE(policy.sources.empty()) << policy.id;
      EXPECT_FALSE(policy.category.empty()) << policy.id;
    }
  }
  EXPECT_EQ(used.size(), RuleKinds().size());
}

TEST(BuiltInPacks, ListAsDenyingOnlyWhatCanDeny) {
  std::set<std::string> denying;
  for (const Case& test : BuiltInCases()) {
    if (test.expect == Case::Expect::kDeny) denying.insert(test.policy);
  }
  for (const auto& pack : BuiltInPacks()) {
    for (const Policy& policy : pack->policies)
      EXPECT_TRUE(policy.action != Verdict::kDeny || denying.contains(policy.id)) << policy.id;
  }
}

TEST(PackLoader, MistakesGetFileLineAndChoices) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"    rule: no-shrinks\n", "test.yaml:9: 'rule' cannot be 'no-shrinks'; accepted: allowed-values, "},
      {"    rule: frozen\n    pth: spec\n", "test.yaml:10: unknown key 'pth'; accepted: id, "},
      {"    rule: frozen\n", "test.yaml:6: 'path' is missing"},
      {"    rule: frozen\n    path: a[b\n", "test.yaml:10: 'a[b' is not a path"},
      {"    rule: frozen\n    path: a\n    as: size\n", "test.yaml:11: 'as' cannot be 'size'; accepted: exact, "},
      {"    rule: frozen\n    path: a\n    each: pool\n", "test.yaml:11: unknown scope 'pool'"},
      {"    rule: frozen\n    path: a\n    kinds: Acne\n", "accepted: Acme"},
      {"    rule: frozen\n    path: a\n    operations: DELETE\n", "accepted: UPDATE"},
      {"    rule: frozen\n    path: a\n    when: {path: b}\n", "test.yaml:11: a condition needs a test"},
      {"    rule: frozen\n    path: a\n    when: {path: b, matches: '('}\n", "regular expression"},
      {"    rule: frozen\n    path: a\n    applied: {lookup: claims}\n", "test.yaml:11: unknown lookup 'claims'"},
      {"    rule: frozen\n    path: a\n    change: '{older}'\n", "unknown placeholder {older}"},
      {"    rule: frozen\n    path: a\n    change: '{claims}'\n", "needs a lookup named claims"},
      {"    rule: frozen\n    path: a\n    when: pause\nconditions: {paused: {path: a, equals: 1}}\n",
       "test.yaml:11: unknown condition 'pause'; accepted: paused"},
      {"    rule: frozen\n    path: a\n    when: loop\nconditions: {loop: loop}\n", "does a named one use itself?"},
      {"    rule: frozen\n    path: a\n    source: reprot\nsources: {report: b}\n",
       "unknown source 'reprot'; accepted: report"},
      {"    rule: frozen\n    path: a\n    action: allow\n", "without a 'repair'"},
      {"    rule: frozen\n    path: a\n  - {id: other/x, rule: delete-guard, harm: a, remedy: b}\n",
       "an id is 'acme/NAME'"},
      {"    rule: frozen\n    path: a\n  - {id: acme/size, rule: delete-guard, harm: a, remedy: b}\n", "used twice"},
      {"    rule: frozen\n    path: a\nlookups: {s: {kind: Secret, resource: secrets}}\n", "reads no Secrets"},
  };
  for (const auto& bad : cases) EXPECT_TRUE(Mentions(ErrorOf([&] { LoadPack(AcmePack(bad.first)); }), bad.second));
}

TEST(Settings, MistakesGetFileLineAndChoices) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"mode: warn", "test.yaml:1: unknown key 'mode'"},
      {"defaultMode: lax", "accepted: off, audit, warn, enforce, strict"},
      {"actions: {cratedb/heap-ration: warn}", "did you mean cratedb/heap-ratio, cratedb/"},
      {"policiesAsOf: 0.1", "put it in quotes"},
      {"actions: {pvc/shrink: allow}", "accepted: off, warn, deny"},
      {"operatorVersions: {crate: 2.47.1}", "unknown pack 'crate'"},
      {"operatorVersions: {cratedb: 2.60}", "put it in quotes"},
      {"genericResources: [{kind: Pod, resource: pods}]", "stays out of the way"}};
  for (const auto& bad : cases)
    EXPECT_TRUE(Mentions(ErrorOf([&] { RefuseUnknownNames(CatalogWith(bad.first).settings()); }), bad.second));
}

TEST(CaseRunner, FailsAWrongAnswerAndAMissingKindOfCase) {
  const Document pack = AcmePack("    rule: no-shrink\n    path: spec.size\n");
  const auto failures = [&](const char* cases) { return Join(TestPacks({{pack}, {AcmeCases(cases)}}).failures, "\n"); };
  EXPECT_EQ(
      failures("[{name: a, edit: {spec.size: 1Gi}, expect: deny}, {name: b, edit: {spec.size: 3Gi}, expect: allow}]"),
      "");
  EXPECT_TRUE(Mentions(failures("[{name: a, edit: {spec.size: 1Gi}, expect: deny}]"), "no case that it lets pass"));
  EXPECT_TRUE(Mentions(failures("[{name: a, edit: {spec.size: 3Gi}, expect: allow}]"), "no case that it stops"));
  EXPECT_TRUE(Mentions(failures("[{name: a, edit: {spec.size: 3Gi}, expect: deny}]"), "expected deny, got no finding"));
  EXPECT_TRUE(
      Mentions(failures("[{name: a, edit: {spec.size: 1Gi}, expect: deny, mentions: ouch}]"), "'ouch' is not in"));
}

TEST(CaseRunner, ReportsAPathThatNoCaseMatches) {
  const Document pack =
      AcmePack("    rule: no-shrink\n    path: spec.size\n    unless: {path: spec.teir, equals: b}\n");
  const TestReport report = TestPacks({{pack}, {AcmeCases("[{name: a, edit: {spec.size: 1Gi}, expect: deny}]")}});
  EXPECT_EQ(Join(report.unmatched_paths, "\n"), "test.yaml:11: no case has anything at spec.teir");
}

TEST(CaseRunner, ACaseSetsTheModeAndAssertsDataLoss) {
  const auto failures = [&](const char* rest) {
    const Document cases = AcmeCases(R"([{name: a, mode: strict, edit: {spec.size: 1Gi}, expect: deny},
        {name: b, edit: {spec.size: 1Gi}, expect: warn, dataLoss: true}, {name: c, edit: {spec.size: 3Gi}, expect: allow}])");
    return TestPacks(
               {{AcmePack(Concat("    rule: no-shrink\n    path: spec.size\n    action: warn\n", rest))}, {cases}})
        .failures;
  };
  EXPECT_EQ(failures("    dataLoss: true\n").size(), 0);
  EXPECT_EQ(failures("").size(), 2);
}

TEST(Mutation, NamesEachClauseThatNoCaseDependsOn) {
  const Document pack = AcmePack(R"(    rule: no-shrink
    path: spec.size
    unless:
      - {path: spec.tier, equals: b}
      - [{path: spec.tier, equals: c}, {path: spec.size, present: true}]
effective: {path: spec.size, default: 1Gi}
)");
  const Document cases = AcmeCases(R"([{name: a, edit: {spec.size: 1Gi}, expect: deny},
      {name: c, edit: {spec.size: 1Gi, spec.tier: c}, expect: allow}])");
  EXPECT_EQ(Join(MutatePacks({{pack}, {cases}}).untested, "\n"), R"(test.yaml:14: effective
test.yaml:12: acme/size: unless[0]
test.yaml:13: acme/size: unless[1][1])");
}

TEST(PackLoader, AnEmptyPackIsAnError) {
  TempFolder folder;
  EXPECT_TRUE(
      Mentions(ErrorOf([&] { ReadPackFiles({folder.Write("p.yaml", "# soon\n")}); }), "p.yaml:1: the file is empty"));
  const auto load = [](std::string_view name) {
    LoadPacks({YamlDocument(Concat("{apiVersion: stateguard.dev/v1alpha1, kind: PolicyPack, metadata: {name: ", name,
                                   "}, match: {group: a.io, kind: A, resource: as}, policies: []}"))});
  };
  EXPECT_TRUE(Mentions(ErrorOf([&] { load("acme"); }), "the pack is empty"));
  EXPECT_NO_THROW(load("cratedb")) << "this switches a built-in pack off";
}

TEST(Repair, AUsersPackKeepsAValueButNeverASize) {
  const Document pack =
      AcmePack("    rule: frozen\n    path: [spec.size, spec.tier, spec.disks]\n    repair: {by: keep-old}\n");
  const Document cases = AcmeCases(
      R"([{name: tier, edit: {spec.tier: b}, expect: repair, patched: {spec.tier: a}}, {name: other, edit: {spec.x: 1}, expect: allow},
      {name: a list with a size in it, given: {spec.disks: [{size: 1Gi}]}, edit: {spec.disks: [{size: 3Gi}], metadata.labels: {stateguard.dev/repair: "true"}}, expect: deny},
      {name: size, edit: {spec.size: 3Gi, metadata.labels: {stateguard.dev/repair: "true"}}, expect: deny}])");
  EXPECT_EQ(Join(TestPacks({{pack}, {cases}}).failures, "\n"), "");
}

}  // namespace

}  // namespace stateguard
