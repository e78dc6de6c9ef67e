#include "tests/support/scene.h"

namespace stateguard {
namespace {

Document BasePack() {
  return YamlDocument(R"(apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: base, abstract: true}
sources: {code: "base/operator: sync.go"}
conditions: {paused: {path: $.spec.paused, equals: true}}
volumes: {name: disk, size: spec.size, shrink: {does: wedges, seen: "1.0"}, source: code}
policies:
  - {id: base/tier, rule: frozen, path: spec.tier, unless: paused, seen: "1.0", action: warn, harm: h, remedy: r, source: code}
  - {id: base/zone, rule: frozen, path: spec.zone, harm: h, remedy: r}
)");
}

Packs HeirWith(std::string_view rest) { return LoadPacks({AcmePackWith(Concat("extends: base\n", rest)), BasePack()}); }

TEST(Extends, TheHeirGetsThePoliciesUnderItsOwnNameAndChangesThemKeyByKey) {
  const Packs packs = HeirWith(R"(without: zone
sources: {code: "acme/operator: sync.go"}
conditions: {paused: {path: $.spec.stopped, equals: true}}
volumes: {name: disk, shrink: {action: warn}}
policies: {id: acme/tier, action: null}
)");
  EXPECT_EQ(FindPolicy(packs, "acme/zone"), nullptr);
  EXPECT_EQ(FindPolicy(packs, "base/tier"), nullptr);
  const Policy& tier = *FindPolicy(packs, "acme/tier");
  EXPECT_EQ(std::tie(tier.action, tier.seen, tier.sources.at(0)),
            std::tuple(Verdict::kDeny, "", "acme/operator: sync.go"));
  EXPECT_EQ(Describe(tier.unless, "or"), "$.spec.stopped is true");
  const Policy& shrink = *FindPolicy(packs, "acme/disk-shrink");
  EXPECT_EQ(std::tie(shrink.action, shrink.category, shrink.seen), std::tuple(Verdict::kWarn, "stuck", ""));
}

TEST(Extends, APackMayExtendTheBuiltInOneThatItReplaces) {
  const Packs packs =
      LoadPacks({YamlDocument("{apiVersion: stateguard.dev/v1alpha1, kind: PolicyPack, metadata: {name: cratedb}, "
                              "extends: cratedb, without: heap-ratio}")});
  EXPECT_EQ(FindPolicy(packs, "cratedb/heap-ratio"), nullptr);
  EXPECT_NE(FindPolicy(packs, "cratedb/disk-shrink"), nullptr);
}

TEST(Extends, MistakesGetTheirLine) {
  EXPECT_TRUE(Mentions(ErrorOf([] { HeirWith("without: tiers\n"); }), "test.yaml:6: base has no 'tiers'"));
  EXPECT_TRUE(Mentions(ErrorOf([] { HeirWith("conditions: {paused: null}\n"); }), "test.yaml:5: unknown condition"));
  EXPECT_TRUE(Mentions(ErrorOf([] { LoadPacks({AcmePackWith("extends: nope\n")}); }), "test.yaml:5: there is no pack"));
  Document circle = BasePack();
  circle.value["extends"] = "acme";
  circle.lines.children.push_back({.key = "extends"});
  EXPECT_TRUE(Mentions(ErrorOf([&] { LoadPacks({AcmePackWith("extends: base\n"), circle}); }), "in a circle"));
}

TEST(Categories, AnActionForOneCountsAfterThoseForIdsAndPacks) {
  Scene scene = HeapEdit();
  scene.settings = "actions: {category:ignored: warn}";
  EXPECT_EQ(scene.Answer(), "warn");
  scene.settings = "actions: {category:ignored: warn, cratedb/*: deny}";
  EXPECT_EQ(scene.Answer(), "deny");
  scene.settings = "actions: {category:outage: warn}";
  EXPECT_EQ(scene.Answer(), "deny");
}

TEST(RemovedPolicies, MayStillBeNamedAndAreNeverUsedAgain) {
  EXPECT_TRUE(CatalogWith("actions: {cratedb/cidr: deny}").settings().unknown_names.empty());
  EXPECT_TRUE(Mentions(ErrorOf([] { HeirWith("removed: zone\n"); }), "an id is never used again"));
}

std::vector<Case> CasesWith(std::string_view fixtures, std::string_view test) {
  return LoadCases(YamlDocument(Concat("apiVersion: stateguard.dev/v1alpha1\nkind: PolicyCases\nfixtures: ", fixtures,
                                       "\nobject: {apiVersion: v1, kind: PersistentVolumeClaim}\n",
                                       "cases: {pvc/shrink: {name: a, expect: allow, ", test, "}}")),
                   BuiltInPacks());
}

TEST(Fixtures, StandForValuesAndPaths) {
  const Case test = CasesWith("{n: spec.n, pool: {a: 1, b: 1}, first: {$n: 1, spec.user: $$external}}",
                              "given: [$first, {$n: 2}], edit: {spec.pool: {$pool: {b: 2}}}")
                        .at(0);
  EXPECT_EQ(At(test.edit.new_object, "spec"), Yaml("{n: 2, user: $external, pool: {a: 1, b: 2}}"));
  EXPECT_TRUE(Mentions(ErrorOf([] { CasesWith("{a: 1}", "edit: $b"); }), "test.yaml:5: no fixture named 'b'"));
}

TEST(Fixtures, CannotGrowWithoutBound) {
  std::string fixtures = "{f0: [1, 1]";
  for (int i = 1; i < 40; ++i)
    fixtures += Concat(", f", std::to_string(i), ": [$f", std::to_string(i - 1), ", $f", std::to_string(i - 1), "]");
  EXPECT_TRUE(Mentions(ErrorOf([&] { CasesWith(fixtures + "}", "edit: {}"); }), "more than 1,000,000"));
}

}  // namespace

}  // namespace stateguard
