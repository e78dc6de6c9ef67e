#include "policies/admit/override.h"
#include "policies/admit/restart_hold.h"
#include "tests/support/scene.h"

namespace stateguard {
namespace {

TEST(Message, ADenialReadsAsDocumented) {
  EXPECT_EQ(DenialMessage(HeapEdit().Run()), R"(CrateDB plant/meters: 1 problem
spec.nodes.data[name=hot].resources.heapRatio: 0.25 -> 0.26 (cratedb/heap-ratio)
  Why: The operator ignores this change unless CPU or memory of the pool changes with it.
  Fix: Keep 0.25, or change resources.limits of this pool in the same edit.
To override for two hours: kubectl -n plant annotate --overwrite cratedb/meters stateguard.dev/allow=cratedb/heap-ratio stateguard.dev/allow-until=2030-01-01T02:00:00Z)");
}

TEST(Message, IsBoundedAndNeverInvitesAForcedDelete) {
  Scene scene = ServiceNameEdit();
  scene.edit.new_object["spec"]["serviceName"] = "is immutable field";
  for (int i = 0; i < 300; ++i)
    scene.edit.new_object["spec"]["selector"]["matchLabels"][std::to_string(i)] = std::string(500, 'x');
  const std::string message = DenialMessage(scene.Run());
  EXPECT_TRUE(Mentions(message, "301 problems"));
  EXPECT_TRUE(Mentions(message, "and 293 more"));
  EXPECT_FALSE(Mentions(message, "is immutable") || Mentions(message, "immutable field"));
  scene.Label("stateguard.dev/mode", "warn");
  EXPECT_LE(Join(Warnings(scene.Run()), "").size(), 4096);
}

TEST(Modes, EachHasItsAnswer) {
  struct Row {
    const char* mode;
    const char* denial;
    const char* data_loss;
    const char* other_warning;
  };
  for (const Row& row : {Row{"off", "allow", "allow", "allow"},
                         {"audit", "allow", "allow", "allow"},
                         {"warn", "warn", "warn", "warn"},
                         {"enforce", "deny", "warn", "warn"},
                         {"strict", "deny", "deny", "warn"},
                         {"typo", "deny", "warn", "warn"}}) {
    const auto answer = [&](Scene scene) {
      scene.Label("stateguard.dev/mode", row.mode);
      return scene.Answer();
    };
    EXPECT_EQ(answer(HeapEdit()), row.denial) << row.mode;
    EXPECT_EQ(answer({"cratedb/delete", "deleted"}), row.data_loss) << row.mode;
    EXPECT_EQ(answer({"cratedb/disk-spelling", "respelled"}), row.other_warning) << row.mode;
  }
}

TEST(Modes, AuditRecordsAndOffDoesNot) {
  Scene scene = HeapEdit();
  scene.settings = "defaultMode: audit";
  EXPECT_EQ(scene.Run().rulings.size(), 1);
  EXPECT_TRUE(Warnings(scene.Run()).empty());
  scene.settings = "defaultMode: off";
  EXPECT_TRUE(scene.Run().rulings.empty());
}

TEST(Modes, AnUnreadableNamespaceKeepsItsLastModeOrOnlyWarns) {
  Scene known = HeapEdit();
  known.Label("stateguard.dev/mode", "enforce");
  EXPECT_EQ(known.Answer(), "deny");
  known.Break(NamespaceType());
  EXPECT_EQ(known.Answer(), "deny");

  Scene unknown = HeapEdit();
  unknown.Break(NamespaceType());
  EXPECT_TRUE(Mentions(Join(Warnings(unknown.Run()), ""), "its namespace could not be read"));
}

TEST(Lookups, UnavailableNeverCausesADenialAndHidesNoShrink) {
  Scene growth("cratedb/disk-cannot-expand", "a fixed StorageClass");
  growth.Break(StorageClassType());
  EXPECT_EQ(growth.Answer(), "warn");
  EXPECT_TRUE(Mentions(Join(Warnings(growth.Run()), ""),
                       "could not check cratedb/disk-cannot-expand: reading StorageClass fixed failed: down"));

  Scene shrink("cratedb/disk-shrink", "smaller");
  shrink.Break(ClaimType());
  EXPECT_EQ(shrink.Answer(), "deny");
}

TEST(Settings, APolicyAfterPoliciesAsOfOnlyWarns) {
  const Packs packs = LoadPacks({AcmePackWith(R"(policies:
  - {id: acme/a, rule: frozen, path: spec.a, since: "0.2", harm: h, remedy: r}
  - {id: acme/b, rule: frozen, path: spec.b, since: "0.2", action: warn, dataLoss: true, harm: h, remedy: r}
)")});
  const auto answer = [&](const char* settings, const char* spec) {
    NoCluster none;
    return NameOf(
        DecideWhole(CatalogWith(settings, packs), EditBetween(AcmeObject("{}"), AcmeObject(spec)), none).verdict);
  };
  EXPECT_EQ(answer("{}", "{a: 1}"), "deny");
  EXPECT_EQ(answer("policiesAsOf: '0.2'", "{a: 1}"), "deny");
  EXPECT_EQ(answer("policiesAsOf: '0.1'", "{a: 1}"), "warn");
  EXPECT_EQ(answer("{policiesAsOf: '0.1', actions: {acme/a: deny}}", "{a: 1}"), "deny");
  EXPECT_EQ(answer("{defaultMode: strict}", "{b: 1}"), "deny");
  EXPECT_EQ(answer("{policiesAsOf: '0.1', defaultMode: strict}", "{b: 1}"), "warn");
}

TEST(Lookups, AnOrdinaryEditMakesNone) {
  struct Forbidden final : ClusterReader {
    Reading Read(const Query& query) override { throw std::logic_error("read " + query.type.kind); }
  } cluster;
  const Catalog catalog = CatalogWith("{}");
  for (const Case& test : BuiltInCases()) {
    if (test.edit.operation != Operation::kUpdate || !test.edit.subresource.empty() || test.policy.ends_with("/busy") ||
        At(test.edit.old_object, "apiVersion") == "opensearch.opster.io/v1")
      continue;
    const Json& stored = test.edit.old_object;
    EXPECT_NO_THROW(DecideWhole(catalog, EditBetween(stored, With(stored, "spec.unguarded", 1)), cluster))
        << test.where;
  }
}

TEST(Overrides, CountOnlyForTheirPolicyAndWhileTheyLast) {
  const std::vector<std::pair<const char*, const char*>> problems = {{"", "is missing"},
                                                                     {"soon", "is not an RFC 3339 time"},
                                                                     {"2030-01-01T00:00:00Z", "passed at"},
                                                                     {"2030-01-08T00:00:01Z", "more than 7 days"}};
  Scene scene = HeapEdit();
  for (const auto& [until, problem] : problems) {
    Allow(scene.edit.new_object, "cratedb/heap-ratio", until);
    EXPECT_EQ(scene.Answer(), "deny");
    EXPECT_TRUE(Mentions(DenialMessage(scene.Run()), problem));
  }
  Allow(scene.edit.new_object, "cratedb/pools", kTomorrow);
  EXPECT_EQ(scene.Answer(), "deny");
  Allow(scene.edit.new_object, "cratedb/heap-ratio", "2030-01-08T00:00:00Z");
  EXPECT_EQ(scene.Answer(), "warn");
  EXPECT_EQ(scene.Run().override_reason, "ticket 7");
}

TEST(Overrides, AreNotOfferedForWhatKubernetesRefuses) {
  Scene scene = ServiceNameEdit();
  Allow(scene.edit.new_object, "statefulset/fixed-field", kTomorrow);
  EXPECT_EQ(scene.Answer(Phase::kMutate), "deny");
  EXPECT_FALSE(Mentions(DenialMessage(scene.Run(Phase::kMutate)), "To override"));
}

TEST(Overrides, ComeFromTheStoredObjectOnDeleteAndTheParentOnScale) {
  Scene deletion("cratedb/delete", "deleted");
  deletion.settings = "defaultMode: strict";
  Allow(deletion.edit.old_object, "cratedb/delete", kTomorrow);
  EXPECT_EQ(deletion.Answer(), "warn");

  Scene scale("strimzi/controller-count", "through /scale");
  Json parent = BuiltInCase("strimzi/controller-count", "through /scale").cluster.back();
  Allow(parent, "strimzi/controller-count", kTomorrow);
  scale.cluster.Add(parent);
  EXPECT_EQ(scale.Answer(), "warn");
}

TEST(Overrides, AnUnreadableOwnerOnlyWarns) {
  Scene scene("statefulset/scale-deletes-claims", "scaled down");
  scene.settings = "defaultMode: strict";
  scene.edit.old_object["metadata"]["ownerReferences"] =
      Yaml("[{apiVersion: a.io/v1, kind: Acme, name: a, controller: true}]");
  EXPECT_EQ(scene.Answer(), "deny");
  scene.Break({.group = "a.io", .kind = "Acme"});
  EXPECT_EQ(scene.Answer(), "warn");
}

TEST(Overrides, WhoMayWriteOneIsCheckedWhenItIsWritten) {
  Scene scene = HeapEdit();
  scene.settings = "overriders: {groups: [dba]}";
  Allow(scene.edit.new_object, "cratedb/heap-ratio", kTomorrow);
  EXPECT_TRUE(Mentions(DenialMessage(scene.Run()), "somebody may not write an override"));
  scene.edit.user.groups = {"dba"};
  EXPECT_EQ(scene.Answer(), "warn");

  scene.edit.user.groups.clear();
  Allow(scene.edit.old_object, "cratedb/heap-ratio", kTomorrow);
  EXPECT_EQ(scene.Answer(), "warn");
  Allow(scene.edit.new_object, "cratedb/heap-ratio", "2030-01-03T00:00:00Z");
  EXPECT_EQ(scene.Answer(), "deny");
}

TEST(Settings, ChangeTheAnswer) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"actions: {cratedb/heap-ratio: warn}", "warn"},
      {"actions: {cratedb/*: off}", "allow"},
      {"actions: {cratedb/*: off, cratedb/heap-ratio: deny}", "deny"},
      {"exempt: {namespaces: [plant]}", "allow"},
      {"exempt: {users: [some*]}", "allow"},
      {"exempt: {users: [other], groups: [other]}", "deny"}};
  for (const auto& [settings, answer] : cases) {
    Scene scene = HeapEdit();
    scene.settings = settings;
    EXPECT_EQ(scene.Answer(), answer) << settings;
  }
}

TEST(Requesters, OnlyTheNamedControllersAndTerminatingObjectsPass) {
  Scene scene = HeapEdit();
  scene.edit.user.name = "system:serviceaccount:kube-system:generic-garbage-collector";
  EXPECT_EQ(scene.Answer(), "allow");
  scene.edit.user.name = "system:serviceaccount:kube-system:default";
  EXPECT_EQ(scene.Answer(), "deny");
  scene.edit.old_object["metadata"]["deletionTimestamp"] = kTomorrow;
  EXPECT_EQ(scene.Answer(), "allow");

  Scene deletion("cratedb/delete", "deleted");
  deletion.cluster.Add(Yaml("{apiVersion: v1, kind: Namespace, metadata: {name: plant, deletionTimestamp: now}}"));
  EXPECT_EQ(deletion.Answer(), "allow");
}

TEST(Requesters, AnOperatorHearsNothingAndItsResourceGetsTheEvent) {
  Scene scene = ServiceNameEdit();
  scene.edit.user.name = "system:serviceaccount:ops:cass-operator";
  // Labels that only the new object has make nobody an operator.
  scene.edit.new_object["metadata"]["labels"]["cassandra.datastax.com/datacenter"] = "east";
  EXPECT_EQ(scene.Answer(Phase::kMutate), "deny");

  scene.edit.old_object["metadata"] = scene.edit.new_object["metadata"];
  const Decision decision = scene.Run(Phase::kMutate);
  EXPECT_EQ(decision.verdict, Verdict::kAllow);
  EXPECT_TRUE(Warnings(decision).empty());
  EXPECT_EQ(At(decision.involved, "kind"), "CassandraDatacenter");

  scene.edit.user.name = "system:serviceaccount:argocd:argocd-application-controller";
  EXPECT_EQ(scene.Answer(Phase::kMutate), "deny");
}

TEST(Repairs, NeedTheOptInAndAnEnforcingMode) {
  Scene scene = ServiceNameEdit();
  EXPECT_TRUE(scene.Run(Phase::kMutate).patched.is_null());
  scene.Label("stateguard.dev/repair", "true");
  EXPECT_EQ(At(scene.Run(Phase::kMutate).patched, "spec", "serviceName"), "db");
  EXPECT_TRUE(scene.Run(Phase::kValidate).patched.is_null());
  for (const char* settings : {"defaultMode: warn", "defaultMode: audit"}) {
    scene.settings = settings;
    EXPECT_TRUE(scene.Run(Phase::kMutate).patched.is_null());
  }
}

TEST(RestartHold, ShowsNoEnvironmentValue) {
  Scene scene = OperatorUpgrade();
  scene.edit.old_object =
      With(scene.edit.old_object, "spec.template.spec.containers[0].env[name=PASSWORD].value", "hunter1");
  scene.edit.new_object =
      With(scene.edit.new_object, "spec.template.spec.containers[0].env[name=PASSWORD].value", "hunter2");
  EXPECT_TRUE(Mentions(DenialMessage(scene.Run()), "env[name=PASSWORD].value: changed"));
  EXPECT_FALSE(Mentions(DenialMessage(scene.Run()), "hunter"));
}

TEST(RestartHold, ReadsNothingWhereItsPolicyIsOff) {
  class Counter final : public ClusterReader {
   public:
    Reading Read(const Query& /*query*/) override {
      ++reads;
      return {};
    }
    int reads = 0;
  };
  const auto reads = [](const std::string& settings) {
    Counter counter;
    DecideWhole(CatalogWith(settings), OperatorUpgrade().edit, counter);
    return counter.reads;
  };
  EXPECT_GT(reads("{}"), 0);
  EXPECT_EQ(reads("actions: {statefulset/operator-restart: 'off'}"), 0);
}

TEST(RestartHold, LeavesAnEditThatKubernetesRefusesToKubernetes) {
  Scene scene = OperatorUpgrade();
  EXPECT_TRUE(GoesOnAfter(scene.Run(Phase::kMutate)));
  scene.edit.new_object["spec"]["serviceName"] = "other";
  EXPECT_EQ(scene.Answer(Phase::kMutate), "allow");
  EXPECT_FALSE(GoesOnAfter(scene.Run(Phase::kMutate)));
}

TEST(RestartHold, LetsGoWhenTheOwnerCannotBeRead) {
  Scene scene = OperatorUpgrade();
  scene.Break({.group = "cassandra.datastax.com", .kind = "CassandraDatacenter"});
  EXPECT_EQ(scene.Answer(), "allow");
}

TEST(RestartHold, StampsForAnOwnerWithoutObservedGeneration) {
  Scene scene = OperatorUpgrade();
  const Json owner = Yaml(
      "{apiVersion: cassandra.datastax.com/v1beta1, kind: CassandraDatacenter, metadata: {name: east, generation: 4}}");
  scene.cluster.Add(owner);
  EXPECT_EQ(scene.Answer(), "allow");
  EXPECT_EQ(Annotation(scene.Run(Phase::kMutate).patched, kGenerationStamp), "4");

  scene.edit.old_object["metadata"]["annotations"][std::string(kGenerationStamp)] = "4";
  EXPECT_EQ(scene.Answer(), "deny");
  scene.cluster.Add(With(owner, "metadata.generation", 5));
  EXPECT_EQ(scene.Answer(), "allow");

  scene.edit.new_object["spec"] = scene.edit.old_object["spec"];
  EXPECT_EQ(Annotation(scene.Run(Phase::kMutate).patched, kGenerationStamp), "4");
}

TEST(RestartHold, TrustsAConditionOnlyOnceTheEditIsAMinuteOld) {
  Scene scene = OperatorUpgrade();
  const auto answer = [&](int observed, std::chrono::seconds age) {
    Json owner = Yaml(R"({apiVersion: cassandra.datastax.com/v1beta1, kind: CassandraDatacenter,
        metadata: {name: east, generation: 4, managedFields: [{fieldsV1: {"f:spec": {}}}]},
        status: {conditions: [{type: Reconciled}]}})");
    owner["metadata"]["managedFields"][0]["time"] = FormatTime(scene.edit.time - age);
    scene.cluster.Add(With(owner, "status.conditions[0].observedGeneration", observed));
    return scene.Answer();
  };
  EXPECT_EQ(answer(4, std::chrono::hours(1)), "deny");
  EXPECT_EQ(answer(3, std::chrono::hours(1)), "allow");
  EXPECT_EQ(answer(4, std::chrono::seconds(2)), "allow");
}

TEST(RestartHold, OutlastsStatusWritesThatCountAsGenerations) {
  Scene scene = OperatorUpgrade();
  const Json owner = Yaml(R"({apiVersion: cassandra.datastax.com/v1beta1, kind: CassandraDatacenter,
      metadata: {name: east, generation: 4}, spec: {size: 3}})");
  scene.cluster.Add(owner);
  scene.edit.old_object["metadata"] = At(scene.Run(Phase::kMutate).patched, "metadata");
  scene.cluster.Add(With(With(owner, "metadata.generation", 9), "status.health", "GREEN"));
  EXPECT_EQ(scene.Answer(), "deny");
  scene.cluster.Add(With(With(owner, "metadata.generation", 10), "spec.size", 4));
  EXPECT_EQ(scene.Answer(), "allow");
}

}  // namespace

}  // namespace stateguard
