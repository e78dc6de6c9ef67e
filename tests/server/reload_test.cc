#include "certs/inspect.h"
#include "tests/server/harness.h"

namespace stateguard {
namespace {

using Reload = ServerTest;

std::string PackWithAction(std::string_view action) {
  return Concat(
      "{apiVersion: stateguard.dev/v1alpha1, kind: PolicyPack, metadata: {name: acme}, match: {group: cloud.crate.io, "
      "kind: CrateDB, resource: cratedbs},",
      " policies: {id: acme/frozen, rule: frozen, path: spec, harm: a, remedy: b, action: ", action, "}}");
}

TEST_F(Reload, ABadSettingKeepsTheLastGoodOne) {
  RawClient client(Start());
  const auto allowed = [&] { return At(AnswerIn(client.Post("/validate", Denied())), "allowed") == true; };
  folder.Write("settings.yaml", "defaultMode: warn");
  EXPECT_TRUE(Eventually(allowed));
  folder.Write("settings.yaml", "defaultMode: lax");
  EXPECT_TRUE(Eventually([&] { return HasMetric(R"(stateguard_reload_failures_total{what="policies"} 1)"); }));
  EXPECT_TRUE(allowed());
}

TEST_F(Reload, ASettingsFileThatBecomesEmptyIsNoReload) {
  options.catalog.config = folder.Write("settings.yaml", "defaultMode: warn");
  RawClient client(Start());
  folder.Write("settings.yaml", "# gone\n");
  EXPECT_TRUE(Eventually([&] { return HasMetric(R"(stateguard_reload_failures_total{what="policies"} 1)"); }));
  EXPECT_EQ(At(AnswerIn(client.Post("/validate", Denied())), "allowed"), true);
}

TEST_F(Reload, AMistakeStopsOnlyAServerThatHasNeverRun) {
  options.last_good = options.catalog.config.parent_path() / "last-good.json";
  folder.Write("settings.yaml", "defaultMode: lax");
  EXPECT_TRUE(Mentions(ErrorOf([&] { Start(); }), "settings.yaml:1"));
  folder.Write("settings.yaml", "{defaultMode: warn, actions: {cratedb/gone: deny}}");
  Start();
  server.reset();
  folder.Write("settings.yaml", "defaultMode: lax");
  EXPECT_EQ(At(AnswerIn(RawClient(Start()).Post("/validate", Denied())), "allowed"), true);
  EXPECT_TRUE(HasMetric(R"(stateguard_reload_failures_total{what="policies"} 1)"));
}

TEST_F(Reload, SeesTheSymlinkSwapOfAConfigMap) {
  namespace fs = std::filesystem;
  const fs::path mount = folder.Write("mount/..1/acme.yaml", PackWithAction("warn")).parent_path().parent_path();
  fs::create_symlink("..1", mount / "..data");
  fs::create_symlink("..data/acme.yaml", mount / "acme.yaml");
  options.catalog.policies = {mount};
  RawClient client(Start());
  EXPECT_TRUE(Mentions(client.Post("/validate", Denied()), "(acme/frozen) [warning]"));

  folder.Write("mount/..2/acme.yaml", PackWithAction("deny"));
  fs::create_symlink("..2", mount / "..data_tmp");
  fs::rename(mount / "..data_tmp", mount / "..data");
  EXPECT_TRUE(Eventually([&] { return !Mentions(client.Post("/validate", Denied()), "[warning]"); }));
}

TEST_F(Reload, AMismatchedPairKeepsTheLastGoodOneAndAChainIsServedWhole) {
  const int port = Start();
  const Pki next;
  folder.Write("tls.crt", next.serving.certificate + next.authority.certificate);
  EXPECT_TRUE(Eventually([&] { return HasMetric(R"(stateguard_reload_failures_total{what="certificate"} 1)"); }));
  EXPECT_EQ(RawClient(port).Chain(), pki.serving.certificate);
  folder.Write("tls.key", next.serving.key);
  EXPECT_TRUE(
      Eventually([&] { return RawClient(port).Chain() == next.serving.certificate + next.authority.certificate; }));
}

TEST_F(Reload, NoCallFailsWhileEverythingIsReloaded) {
  options.catalog.policies = {folder.Write("packs/acme.yaml", PackWithAction("warn")).parent_path()};
  const int port = Start();
  const std::string review = Denied();
  std::atomic<int> failures = 0;
  std::atomic<int> calls = 0;
  {
    const auto call = [&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        RawClient client(port);
        for (int i = 0; i < 10; ++i, ++calls) failures += static_cast<int>(!IsOk(client.Post("/validate", review)));
      }
    };
    const std::array<std::jthread, 3> callers = {std::jthread(call), std::jthread(call), std::jthread(call)};
    for (const char* mode : {"warn", "strict", "audit", "enforce"}) {
      const Pki next;
      folder.Write("tls.crt", next.serving.certificate);
      folder.Write("tls.key", next.serving.key);
      folder.Write("packs/acme.yaml", PackWithAction("deny") + " # " + mode);
      folder.Write("settings.yaml", Concat("defaultMode: ", mode));
      EXPECT_TRUE(Eventually([&] {
        RawClient client(port);
        return client.Chain() == next.serving.certificate &&
               At(AnswerIn(client.Post("/validate", review)), "auditAnnotations", "mode") == mode;
      }));
    }
  }
  EXPECT_GT(calls, 0);
  EXPECT_EQ(failures, 0);
}

}  // namespace

}  // namespace stateguard
