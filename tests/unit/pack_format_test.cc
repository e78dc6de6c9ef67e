#include "policies/load/registration.h"
#include "tests/support/scene.h"

namespace stateguard {
namespace {

// The findings of a user's pack on one edit of an Acme, each as "VERDICT POLICY PATH".
std::string Judged(std::string_view pack, const Json& before, const Json& after, ClusterReader& cluster) {
  std::vector<std::string> lines;
  for (const Ruling& ruling :
       DecideWhole(CatalogWith("{}", LoadPacks({AcmePackWith(pack)})), EditBetween(before, after), cluster).rulings)
    lines.push_back(Concat(NameOf(ruling.verdict), " ", ruling.finding->policy, " ", ruling.finding->path.ToString()));
  return Join(lines, "; ");
}

std::string Judged(std::string_view pack, const char* before, const char* after, std::string_view objects = "[]") {
  ObjectStore cluster;
  for (const Json& object : Yaml(objects)) cluster.Add(object);
  return Judged(pack, AcmeObject(before), after == nullptr ? Json() : AcmeObject(after), cluster);
}

std::string OnePolicy(std::string_view keys) {
  return Concat("policies: {id: acme/p, harm: h, remedy: r, ", keys, "}\n");
}

constexpr std::string_view kDisk = R"(volumes:
  - name: disk
    each: spec.pools[name]
    size: size
    class: class
    claims: data-{name}-{key}-#
    statefulSet: "{name}-{key}"
)";

std::string IdsOf(std::string_view rest) {
  std::vector<std::string> ids;
  for (const Policy& policy : LoadPack(AcmePackWith(Concat(kDisk, rest))).policies) ids.push_back(policy.id);
  return Join(ids, " ");
}

std::string ClaimNamed(std::string_view metadata) {
  return Concat("[{apiVersion: v1, kind: PersistentVolumeClaim, metadata: ", metadata,
                ", spec: {resources: {requests: {storage: 1Gi}}}}]");
}

TEST(Volumes, ThePoliciesFollowFromWhatTheOperatorDoes) {
  EXPECT_EQ(IdsOf(""), "acme/disk-cannot-expand acme/disk-shrink acme/disk-class acme/disk-drift");
  EXPECT_EQ(IdsOf("    grow: wedges\n    shrink: {id: acme/less}\n    reclass: handles\n    remove: erases\n    "
                  "delete: cascades\n"),
            "acme/disk-growth acme/less acme/disk-removed acme/delete acme/disk-drift");
  const char* pool = "{pools: [{name: hot, size: 2Gi}]}";
  EXPECT_EQ(Judged(kDisk, pool, "{pools: [{name: hot, size: 1Gi}]}"),
            "deny acme/disk-shrink spec.pools[name=hot].size");
  EXPECT_EQ(Judged(kDisk, pool, "{pools: [{name: hot, size: 1Gi}]}", ClaimNamed("{name: data-a-hot-0}")), "");
  EXPECT_EQ(Judged(Concat(kDisk, "    delete: erases\n"), pool, nullptr), "warn acme/delete ");
}

TEST(Volumes, MistakesGetLineAndChoices) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"    shrink: expands\n", "test.yaml:12: 'shrink' cannot be 'expands'; accepted: ignores, wedges"},
      {"    shrink: {acton: warn}\n", "test.yaml:12: unknown key 'acton'"},
      {"    grow: ignores\n    cannotExpand: wedges\n", "test.yaml:13: 'cannotExpand' goes only with"},
      {"  - {name: disk, size: spec.size}\n", "test.yaml:12: a scope or volume is named disk already"},
      {"  - {name: logs, size: spec.size, reclass: wedges}\n", "'reclass' needs 'class'"}};
  for (const auto& bad : cases) EXPECT_TRUE(Mentions(ErrorOf([&] { IdsOf(bad.first); }), bad.second));
}

TEST(Lookups, WhatIsANeighboursIsNoEvidence) {
  const auto undoing = [](std::string_view metadata) {
    return Judged(kDisk, "{pools: [{name: b-c, size: 2Gi}]}", "{pools: [{name: b-c, size: 1Gi}]}",
                  ClaimNamed(Concat("{name: data-a-b-c-0, ", metadata, "}")));
  };
  EXPECT_EQ(undoing("labels: {acme: a}"), "");
  EXPECT_EQ(undoing("ownerReferences: [{kind: Acme, name: a}]"), "");
  EXPECT_TRUE(undoing("labels: {acme: a-b}").starts_with("deny"));
  EXPECT_TRUE(undoing("ownerReferences: [{kind: Acme, name: a-b}]").starts_with("deny"));
}

TEST(Lookups, ALabelMayKeepItsCapitals) {
  const std::string pack = Concat(R"(lookups: {claims: {kind: PersistentVolumeClaim, labels: {dc: "{.spec.dc}"}}})",
                                  "\n", OnePolicy("rule: delete-guard, when: {lookup: claims, present: true}"));
  for (const char* label : {"DC_1", "dc-1"})
    EXPECT_EQ(Judged(pack, "{dc: DC_1}", nullptr, ClaimNamed(Concat("{name: c, labels: {dc: ", label, "}}"))),
              "deny acme/p ");
}

TEST(Lookups, CanReachAnotherNamespace) {
  const std::string pack =
      Concat(R"(lookups: {set: {kind: StatefulSet, name: "{.spec.ref.name}", namespace: "{.spec.ref.namespace}"}})",
             "\n", OnePolicy("rule: delete-guard, when: {lookup: set, present: true}"));
  const char* objects =
      "[{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: far}},"
      " {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: near, namespace: shop}}]";
  EXPECT_EQ(Judged(pack, "{ref: {name: db, namespace: far}}", nullptr, objects), "deny acme/p ");
  EXPECT_EQ(Judged(pack, "{ref: {name: db}}", nullptr, objects), "");
  EXPECT_EQ(Judged(pack, "{ref: {name: near}}", nullptr, objects), "deny acme/p ");
}

TEST(AnyDepth, WorksWhereverAPathStands) {
  const char* before = "{a: {size: 2, pools: [{name: x, size: 2}, {name: z, size: 5}]}}";
  const char* after = "{a: {size: 2, pools: [{name: z, size: 5}, {name: x, size: 1}]}}";
  const std::string found = "deny acme/p spec.a.pools[name=x].size";
  EXPECT_EQ(Judged(OnePolicy("rule: no-shrink, path: spec.**.size"), before, after), found);
  EXPECT_EQ(Judged(OnePolicy("rule: allowed-values, path: spec.**.size, atLeast: 2"), before, after), found);
  EXPECT_EQ(Judged(OnePolicy("rule: new-value, path: spec.**.size"), before, after), found);
  EXPECT_EQ(Judged(OnePolicy("rule: frozen, each: 'spec.**.pools[name]', path: size"), before, after), found);
  EXPECT_EQ(Judged(OnePolicy("rule: frozen, path: spec"), before, after), found);
  EXPECT_EQ(Judged(OnePolicy("rule: frozen, path: spec, except: spec.**.size"), before, after), "");
  EXPECT_EQ(Judged(OnePolicy("rule: frozen, path: spec, unless: {path: spec.**.size, changed: true}"), before, after),
            "");
}

// The outer write replaces the map that the inner one is made in.
TEST(AnyDepth, AnEffectiveValueMayLieInsideAnother) {
  const std::string pack =
      Concat("effective: {path: spec.**.disk, when: {path: other, present: true}, overriddenBy: other}\n",
             OnePolicy("rule: no-shrink, path: spec.disk.size"));
  EXPECT_EQ(Judged(pack, "{other: {size: 2}, disk: {other: {a: 1}, disk: {b: [1]}}}", "{other: {size: 1}}"),
            "deny acme/p spec.disk.size");
}

TEST(ManyFaults, OldOrMildOnesHideNoOther) {
  Json before = AcmeObject("{}");
  for (int i = 0; i < 300; ++i) before["spec"]["roles"].push_back("old-" + std::to_string(i));
  Json after = before;
  after["spec"]["roles"].push_back("new");
  NoCluster none;
  EXPECT_EQ(Judged(OnePolicy("rule: allowed-values, path: 'spec.roles[*]', oneOf: data"), before, after, none),
            "deny acme/p spec.roles[300]");

  for (int i = 0; i < 300; ++i) after["spec"]["pools"].push_back({{"name", std::to_string(i)}, {"size", i}});
  EXPECT_TRUE(
      Judged(OnePolicy("rule: new-value, each: 'spec.pools[name]', path: size, warnWhen: {path: size, below: 299}"),
             before, after, none)
          .starts_with("deny acme/p spec.pools[name=299].size"));
}

TEST(SecondPack, KeepsItsVersionsLabelsAndHold) {
  const Packs packs = LoadPacks({YamlDocument(R"(apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: own}
match: {group: cassandra.datastax.com, versions: v2, kind: CassandraDatacenter, resource: cassandradatacenters, nameLabel: dc}
restartHold: {releasedWhen: {path: metadata.labels.go, present: true}}
)")});
  const Catalog catalog = CatalogWith("{}", packs);
  EXPECT_TRUE(Mentions(Dump(RegistrationNeeds(catalog)["closed"]), R"(["v1beta1","v2"])"));

  Scene scene = OperatorUpgrade();
  scene.edit.old_object["metadata"].erase("ownerReferences");
  scene.edit.old_object["metadata"]["labels"]["dc"] = "east";
  EXPECT_TRUE(IsByOperator(catalog, scene.edit, scene.cluster));
  EXPECT_EQ(Decide(catalog, scene.edit, Phase::kValidate, scene.cluster, scene.modes).verdict, Verdict::kDeny);
  const Query owner{.type = {.group = "cassandra.datastax.com", .kind = "CassandraDatacenter"}, .name = "east"};
  scene.cluster.Add(With(scene.cluster.Read(owner).first(), "metadata.labels.go", "1"));
  EXPECT_EQ(Decide(catalog, scene.edit, Phase::kValidate, scene.cluster, scene.modes).verdict, Verdict::kAllow);
}

TEST(Registration, AUsersPackSeesDeploymentsWithoutAClaim) {
  const auto open_rules = [](const Packs& packs) { return Dump(RegistrationNeeds(CatalogWith("{}", packs))["open"]); };
  EXPECT_EQ(open_rules(BuiltInPacks()).find(R"(["deployments"])"), std::string::npos);
  const Document own = YamlDocument(R"({apiVersion: stateguard.dev/v1alpha1, kind: PolicyPack, metadata: {name: own},
      match: {group: apps, versions: v1, kind: Deployment, resource: deployments},
      policies: {id: own/paused, rule: frozen, path: spec.paused, harm: h, remedy: r}})");
  EXPECT_TRUE(Mentions(open_rules(LoadPacks({own})), R"(["deployments"])"));
}

}  // namespace

}  // namespace stateguard
