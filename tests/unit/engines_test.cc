#include "policies/engines/database.h"
#include "policies/engines/image.h"
#include "policies/engines/secret_use.h"
#include "policies/model/helm_release.h"
#include "policies/storage/workloads.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

// "ENGINE VERSION FOLDER", for a container with a PVC at /data.
std::string Recognised(std::string_view container, const Packs& packs = BuiltInPacks()) {
  const Json pod =
      Yaml(Concat("{kind: Pod, spec: {volumes: [{name: d, persistentVolumeClaim: {claimName: c}}], containers: [{",
                  container, ", volumeMounts: [{name: d, mountPath: /data}]}]}}"));
  const auto table = EnginesOf(packs);
  std::vector<std::string> found;
  for (const Database& database : DatabasesOf(*table, pod))
    found.push_back(Concat(database.engine->name, " ", database.version ? database.version->text : "?", " ",
                           database.place.folder));
  return Join(found, ", ");
}

TEST(Engines, AreKnownBehindMirrorsAndDigests) {
  for (const auto& [container, expected] : std::map<std::string, std::string>{
           {"image: 'localhost:5000/hub/library/postgres:16.4-alpine@sha256:0a'",
            "postgres 16.4 /var/lib/postgresql/data"},
           {"image: 'localhost:5000/postgres'", "postgres ? "},
           {"image: 'postgres:18beta1'", "postgres 18 /var/lib/postgresql/18/docker"},
           {"image: 'timescale/timescaledb:2.14.2-pg16'", "postgres 16 /var/lib/postgresql/data"},
           {"image: 'mirror/mysql:8.0.36-debian-12-r8'", "mysql 8.0.36 /bitnami/mysql/data"},
           {"image: 'acme/db:15', env: [{name: R, value: /data}, {name: PGDATA, value: $(R)/pg/}]",
            "postgres 15 /data/pg"},
           {"image: 'mongo:7', command: [sh, -c, 'ulimit -n 9; exec mongod --dbpath=\"/data/x\"']",
            "mongodb 7 /data/x"},
           {"image: 'mongo:1a2b3c'", "mongodb ? /data/db"},
           {"image: 'postgres:16', command: [sh, -c, 'pg_dump -U postgres postgres']", ""},
           {"image: 'redis:7', args: [/etc/s.conf, --sentinel]", ""},
           {"image: 'acme/postgres-backup:16', env: [{name: PGDATA, value: /data}]", ""},
           {"image: 'acme/app:16', env: [{name: POSTGRES_PASSWORD, value: x}]", ""},
           {"image: 'oliver006/redis_exporter:v1.58'", ""}}) {
    EXPECT_EQ(Recognised(container), expected) << container;
  }
}

TEST(Engines, AUserAddsAnImageOrAnEngine) {
  const Packs packs = LoadPacks({YamlDocument(R"(apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: aardvark}
engines:
  - {name: postgres, images: {repositories: corp/pg, data: {default: /data/pg}}}
  - {name: ledger, majors: [1, 9], images: {repositories: ledger, data: {default: /data}}}
)")});
  EXPECT_EQ(Recognised("image: 'corp/pg:15'", packs), "postgres 15 /data/pg");
  EXPECT_EQ(Recognised("image: 'postgres:15'", packs), "postgres 15 /var/lib/postgresql/data");
  EXPECT_EQ(Recognised("image: 'ledger:2.1'", packs), "ledger 2.1 /data");
  EXPECT_TRUE(Mentions(ErrorOf([] { LoadPacks({AcmePackWith("engine: {name: postgresql, version: spec.image}")}); }),
                       "test.yaml:5: unknown engine 'postgresql'; accepted: postgres, "));
}

TEST(Engines, EachStepThatWasRunGetsItsAnswerFromTheTable) {
  const auto table = EnginesOf(BuiltInPacks());
  const auto refusal = [&](const Engine& engine, std::string_view step) {
    return engine.Refuses(Must(ParseVersionRange(step.substr(0, step.find(' ')))),
                          Must(ParseVersionRange(step.substr(step.rfind(' ') + 1))));
  };
  size_t steps = 0;
  for (const Document& pack : BuiltInPackFiles(false).packs) {
    for (const Json& facts : Items(At(pack.value, "engines"))) {
      const Engine& engine = *table->Find(Text(At(facts, "name")));
      for (const Json& step : Items(At(facts, "takes"))) EXPECT_EQ(refusal(engine, Text(step)), nullptr) << step;
      for (const Refusal& expected : engine.refusals) {
        for (const std::string& step : expected.ran) EXPECT_EQ(refusal(engine, step), &expected) << step;
        steps += expected.ran.size();
      }
    }
  }
  EXPECT_GT(steps, 10);
}

TEST(Engines, AFloatingTagIsNeverRefusedAgainstAVersionThatItMayBe) {
  const auto table = EnginesOf(BuiltInPacks());
  for (const Engine& engine : table->engines()) {
    for (int major = 1; major < 26; ++major) {
      const VersionRange floating = Must(ParseVersionRange(std::to_string(major)));
      const VersionRange exact = Must(ParseVersionRange(std::to_string(major) + ".4.2"));
      EXPECT_EQ(engine.Refuses(floating, exact), nullptr);
      EXPECT_EQ(engine.Refuses(exact, floating), nullptr);
    }
  }
}

TEST(SecretKeys, OnlyAWordOfItsOwnLetsAKeyRotate) {
  for (const char* name : {"ACCESS_LOG_ENCRYPTION_KEY", "accessLogEncryptionKey", "TWO_AUTH_ENCRYPTION_KEY"})
    EXPECT_TRUE(EncryptsStoredData(name)) << name;
  for (const char* name : {"SSL_ENCRYPTION_KEY", "mTLSEncryptionKey", "OAuth2EncryptionKey", "LETS_ENCRYPT_KEY"})
    EXPECT_FALSE(EncryptsStoredData(name)) << name;
}

TEST(Workloads, AStatefulSetAndADeploymentOfOneNameHaveTheirOwnPods) {
  const auto pod_of = [](std::string_view owner) {
    return Yaml(Concat("{metadata: {ownerReferences: [{apiVersion: apps/v1, controller: true, ", owner, "}]}}"));
  };
  const Json set = Yaml("{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}}");
  const Json deployment = With(set, "kind", "Deployment");
  for (const auto& [owner, is_of_set] :
       {std::pair("kind: StatefulSet, name: db", true), {"kind: ReplicaSet, name: db-5f7", false}}) {
    EXPECT_EQ(Controls(set, pod_of(owner)), is_of_set);
    EXPECT_NE(Controls(deployment, pod_of(owner)), is_of_set);
  }
}

TEST(Workloads, HelmKeepsAnObjectHoweverThePolicyIsSpelled) {
  for (const char* policy : {"keep", "Keep", "' keep '", "delete"}) {
    const Json object = Yaml(Concat("{metadata: {annotations: {helm.sh/resource-policy: ", policy, "}}}"));
    EXPECT_EQ(IsKeptByHelm(object), policy != std::string_view("delete")) << policy;
  }
}

}  // namespace

}  // namespace stateguard
