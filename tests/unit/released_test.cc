#include "cli/migrate/move/migration.h"
#include "policies/engines/last_run.h"
#include "policies/history/change.h"
#include "policies/storage/kept_secret.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

// What users stored with release 0.1. Nothing in that folder may ever be edited.
PackFiles ReleasedFiles() { return ReadPackFiles({STATEGUARD_TESTS_DIR "/released/0.1/packs"}); }

// The changelog tells the authors of packs that messages have other words now, and which denials became warnings.
std::string FailuresBeyondTheChangelog(const TestReport& report, bool may_be_milder) {
  std::vector<std::string> failures = report.failures;
  std::erase_if(failures, [&](const std::string& failure) {
    const std::string headline = failure.substr(0, failure.find('\n'));
    const auto misses = [&](const char* word) {
      return MatchesGlob(Concat("*: '*", word, "*' is not in *"), headline);
    };
    return std::ranges::any_of(std::array{"volume", "claim", "look-up", "--cascade=orphan", "patch pvc"}, misses) ||
           (may_be_milder && MatchesGlob("*: expected deny, got *[warning]*", failure));
  });
  return Join(failures, "\n");
}

TEST(Released, PacksPassTheirCases) {
  const TestReport report = TestPacks(ReleasedFiles());
  EXPECT_EQ(report.cases, 522);
  EXPECT_EQ(Join(TestPacks(ReadPackFiles({STATEGUARD_TESTS_DIR "/released/0.1/acme"})).failures, "\n"), "");
  EXPECT_EQ(FailuresBeyondTheChangelog(report, false), "");
}

TEST(Released, CasesPassUnderTodaysPacks) {
  EXPECT_EQ(FailuresBeyondTheChangelog(TestPacks({{}, ReleasedFiles().cases}), true), "");
}

// `policiesAsOf` could not hold back a denial that an old id has gained.
TEST(Released, PoliciesAreNoStricterAndLaterOnesSaySince) {
  const Packs released = LoadPacks(ReleasedFiles().packs);
  for (const auto& pack : BuiltInPacks()) {
    for (const Policy& policy : pack->policies) {
      const Policy* old = FindPolicy(released, policy.id);
      EXPECT_TRUE(old != nullptr ? policy.action <= old->action : policy.since.has_value()) << policy.id;
    }
  }
}

TEST(Released, EveryIdIsStillKnown) {
  for (const char* release : {"0.1", "0.2"}) {
    const PackFiles files = ReadPackFiles({Concat(STATEGUARD_TESTS_DIR "/released/", release, "/packs")});
    for (const std::string& id : PolicyIds(LoadPacks(files.packs)))
      EXPECT_TRUE(FindPolicy(BuiltInPacks(), id) != nullptr || WasRemoved(BuiltInPacks(), id)) << id;
  }
}

// Between them, these packs use every key and rule kind that the packs of 0.2 did.
TEST(Released, PacksOfTheSecondReleasePassTheirCases) {
  TestReport report = TestPacks(ReadPackFiles({STATEGUARD_TESTS_DIR "/released/0.2/packs"}));
  EXPECT_GT(report.cases, 1000);
  // The changelog says that the trash no longer waives this denial.
  const auto is_waived = [](const std::string& failure) {
    return static_cast<bool>(Mentions(failure, "pvc/delete-only-copy: the trash takes it"));
  };
  EXPECT_EQ(std::erase_if(report.failures, is_waived), 1);
  EXPECT_EQ(FailuresBeyondTheChangelog(report, false), "");
}

TEST(Released, SettingsLoad) {
  for (const char* release : {"0.1", "0.2"}) {
    const auto catalog =
        LoadCatalog(ReadCatalogFiles({.config = Concat(STATEGUARD_TESTS_DIR "/released/", release, "/settings.yaml")}));
    EXPECT_EQ(catalog->settings().actions.at("cratedb/creation-only"), Settings::Action::kDeny);
    EXPECT_NE(catalog->Listed("postgresql.cnpg.io", "Cluster"), nullptr);
  }
}

Json StoredByThirdRelease(std::string_view name) { return Yaml(TestFile(Concat("released/0.3/", name, ".json"))); }

TEST(Released, AChangeIsFoundByItsObjectAndRead) {
  const Json change = StoredByThirdRelease("change");
  EXPECT_EQ(Label(change, kObjectLabel), ObjectKeyOf(At(change, "spec", "object")));
  EXPECT_EQ(OutcomeOf(change), Outcome::kNotApplied);
  EXPECT_TRUE(Mentions(DescribeFields(change, 1), "postgres:16.4 -> postgres:17.2"));
}

TEST(Released, AKeptSecretComesBack) {
  const Json copy = StoredByThirdRelease("kept-secret");
  const Json secret = SecretFromCopy(copy, Must(ReadKeptSecret(copy)));
  EXPECT_EQ(Dump(Json::array({NameOf(secret), secret["type"], secret["immutable"], secret["data"]})),
            R"(["orders","Opaque",true,{"ENCRYPTION_KEY":"ZXhhbXBsZQ=="}])");
}

TEST(Released, APvRemembersWhatLastRan) {
  const Json volume = {{"metadata", {{"annotations", {{kLastRunAnnotation, Dump(StoredByThirdRelease("last-run"))}}}}}};
  const Json workload = Yaml(R"(
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: orders}
spec:
  template: {spec: {containers: [{name: db, image: "postgres:17", volumeMounts: [{name: data, mountPath: /data}]}]}}
  volumeClaimTemplates: [{metadata: {name: data}}])");
  const auto last =
      RememberedBy(CatalogWith("{}").engines(), workload, Yaml("metadata: {name: data-orders-0}"), volume);
  EXPECT_TRUE(Mentions(Must(last).evidence, "last ran postgres:16.4"));
}

// Its PVs have this seal as a label, so with another one the migration could not go on.
TEST(Released, AHalfDoneMigrationKeepsItsSeal) {
  const Json saved = Yaml(Text(At(StoredByThirdRelease("migration-configmap"), "data", "migration.json")));
  EXPECT_EQ(MigrationIn(saved).Seal(), "fc5ae7af43f203729c09f9270725eca4fbfae1e562d765241e142d0c93bb");
}

}  // namespace

}  // namespace stateguard
