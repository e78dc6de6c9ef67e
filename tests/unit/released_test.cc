#include "tests/support/helpers.h"

namespace stateguard {
namespace {

// What users stored with release 0.1. Nothing in that folder may ever be edited.
PackFiles ReleasedFiles() { return ReadPackFiles({STATEGUARD_TESTS_DIR "/released/0.1/packs"}); }

TEST(Released, PacksPassTheirCases) {
  const TestReport report = TestPacks(ReleasedFiles());
  EXPECT_EQ(report.cases, 522);
  EXPECT_EQ(Join(TestPacks(ReadPackFiles({STATEGUARD_TESTS_DIR "/released/0.1/acme"})).failures, "\n"), "");
  EXPECT_EQ(Join(report.failures, "\n"), "");
}

TEST(Released, CasesPassUnderTodaysPacks) {
  EXPECT_EQ(Join(TestPacks({{}, ReleasedFiles().cases}).failures, "\n"), "");
}

TEST(Released, PoliciesKeepTheirActionAndLaterOnesSaySince) {
  const Packs released = LoadPacks(ReleasedFiles().packs);
  for (const auto& pack : BuiltInPacks()) {
    for (const Policy& policy : pack->policies) {
      const Policy* old = FindPolicy(released, policy.id);
      EXPECT_TRUE(old != nullptr || policy.since) << policy.id;
      if (old == nullptr) continue;
      EXPECT_EQ(std::tie(policy.action, policy.data_loss, policy.operations, policy.since),
                std::tie(old->action, old->data_loss, old->operations, old->since))
          << policy.id;
    }
  }
}

// Between them, these packs use every key and rule kind that the packs of 0.2 did.
TEST(Released, PacksOfTheSecondReleasePassTheirCases) {
  const TestReport report = TestPacks(ReadPackFiles({STATEGUARD_TESTS_DIR "/released/0.2/packs"}));
  EXPECT_GT(report.cases, 1000);
  // The changelog says that the trash no longer waives this denial.
  ASSERT_EQ(report.failures.size(), 1) << Join(report.failures, "\n");
  EXPECT_TRUE(Mentions(report.failures.front(), "pvc/delete-only-copy: the trash takes it"));
}

TEST(Released, SettingsLoad) {
  for (const char* release : {"0.1", "0.2"}) {
    const auto catalog =
        LoadCatalog(ReadCatalogFiles({.config = Concat(STATEGUARD_TESTS_DIR "/released/", release, "/settings.yaml")}));
    EXPECT_EQ(catalog->settings().actions.at("cratedb/creation-only"), Settings::Action::kDeny);
    EXPECT_NE(catalog->Listed("postgresql.cnpg.io", "Cluster"), nullptr);
  }
}

}  // namespace

}  // namespace stateguard
