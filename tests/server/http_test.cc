#include <deque>

#include "tests/server/harness.h"

namespace stateguard {
namespace {

using Http = ServerTest;

TEST_F(Http, ADenialIsA403WithAnAuditRecord) {
  const Json answer = AnswerIn(RawClient(Start()).Post("/validate?timeout=5s", Denied()));
  EXPECT_EQ(At(answer, "uid"), "1");
  EXPECT_EQ(At(answer, "allowed"), false);
  EXPECT_EQ(At(answer, "status", "code"), 403);
  EXPECT_EQ(At(answer, "status", "reason"), "Forbidden");
  EXPECT_EQ(At(answer, "auditAnnotations", "policies"), "cratedb/heap-ratio");
  EXPECT_TRUE(HasMetric(
      R"(stateguard_findings_total{kind="CrateDB",operation="UPDATE",policy="cratedb/heap-ratio",verdict="deny"} 1)"));
}

TEST_F(Http, OneCallRunsBothPhases) {
  options.catalog.config = folder.Write("settings.yaml", "repair: true");
  RawClient client(Start());
  const auto answer = [&](const Edit& edit) { return AnswerIn(client.Post("/admit", Dump(ReviewOf(edit)))); };
  Edit edit = BuiltInCase("statefulset/fixed-field", "another service").edit;
  edit.new_object["spec"]["persistentVolumeClaimRetentionPolicy"]["whenScaled"] = "Delete";
  const Json repaired = answer(edit);
  EXPECT_EQ(At(repaired, "patchType"), "JSONPatch");
  EXPECT_TRUE(Mentions(Dump(At(repaired, "warnings")), "statefulset/fixed-field"));
  EXPECT_TRUE(Mentions(Dump(At(repaired, "warnings")), "statefulset/retention-set-to-delete"));

  edit.new_object["spec"]["podManagementPolicy"] = "Parallel";
  EXPECT_EQ(At(answer(edit), "allowed"), false);
  const std::string_view series = R"(stateguard_reviews_total{kind="StatefulSet",operation="UPDATE",phase=)";
  EXPECT_TRUE(HasMetric(Concat(series, R"("mutate",verdict="deny"} 1)")));
  EXPECT_TRUE(HasMetric(Concat(series, R"("validate",verdict="warn"} 1)")));
  EXPECT_FALSE(HasMetric(Concat(series, R"("validate",verdict="deny"} 1)")));
}

TEST_F(Http, AClientCannotAddLabelValues) {
  RawClient client(Start());
  for (const char* kind : {"A", "B", "C"})
    EXPECT_TRUE(IsOk(client.Post("/validate", Dump(With(Json::parse(Denied()), "request.kind.kind", kind)))));
  EXPECT_TRUE(
      HasMetric(R"(stateguard_reviews_total{kind="other",operation="UPDATE",phase="validate",verdict="allow"} 3)"));
}

TEST_F(Http, BadRequestsGetTheirStatus) {
  options.limits.body_bytes = 100'000;
  const int port = Start();
  const std::string chunk = "8000\r\n" + std::string(0x8000, ' ') + "\r\n";
  const std::vector<std::pair<std::string, const char*>> cases = {
      {RawClient::Head("/validate", 2) + "{}", "400"},
      {RawClient::Head("/validate", 0), "400"},
      {RawClient::Head("/other", 2) + "{}", "404"},
      {"GET /validate HTTP/1.1\r\n\r\n", "405"},
      {RawClient::Head("/validate", 100'001) + std::string(100'001, ' '), "413"},
      {"POST /validate HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + Join(std::vector(4, chunk), "") + "0\r\n\r\n",
       "413"},
      {RawClient::Head("/validate", 2, "Content-Encoding: gzip\r\n") + "{}", "415"},
      {"nonsense\r\n\r\n", "400"},
      {RawClient::Head("/validate", 2, "Content-Type: multipart/form-data; boundary=a\r\n") + "{}", "400"}};
  for (const auto& [request, status] : cases)
    EXPECT_TRUE(Mentions(RawClient(port).Ask(request), Concat("HTTP/1.1 ", status))) << request.substr(0, 80);
  EXPECT_TRUE(Serves());
}

TEST_F(Http, ARangeDoesNotCutTheAnswer) {
  EXPECT_EQ(At(AnswerIn(RawClient(Start()).Post("/validate", Denied(), "Range: bytes=0-5\r\n")), "uid"), "1");
}

TEST_F(Http, NeedsTls12) {
  const int port = Start();
  EXPECT_TRUE(RawClient(port, RawClient::Tls::kYes, TLS1_2_VERSION).connected());
  EXPECT_FALSE(RawClient(port, RawClient::Tls::kYes, TLS1_1_VERSION).connected());
}

TEST_F(Http, ASecondServerCannotShareThePort) {
  options.listen = "127.0.0.1:" + std::to_string(Start());
  EXPECT_TRUE(Mentions(ErrorOf([&] { const WebhookServer second(options); }), "Address already in use"));
}

TEST_F(Http, IdleConnectionsStarveNobodyAndOutliveTheRequestLimit) {
  EXPECT_GT(options.limits.idle_time, 90s);
  options.limits.request_time = 2s;
  const int port = Start();
  std::deque<RawClient> idle;
  for (int i = 0; i < 100; ++i) ASSERT_TRUE(IsOk(idle.emplace_back(port).Get("/healthz")));
  std::this_thread::sleep_for(options.limits.request_time + 100ms);
  for (RawClient& client : idle) EXPECT_TRUE(IsOk(client.Get("/healthz")));
  for (int i = 0; i < 200; ++i) ASSERT_TRUE(IsOk(idle.front().Get("/readyz")));
}

TEST_F(Http, AnIdleConnectionHoldsNoThreadAndIsClosedInTheEnd) {
  const auto threads = [] { return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task")); };
  options.limits.idle_time = 3s;
  const int port = Start();
  const auto before = threads();
  std::deque<RawClient> idle;
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(IsOk(idle.emplace_back(port).Get("/healthz")));
  EXPECT_TRUE(Eventually([&] { return threads() <= before; }));
  EXPECT_TRUE(IsOk(idle.back().Post("/validate", Denied())));
  EXPECT_EQ(idle.front().Receive(), "");
  EXPECT_FALSE(IsOk(idle.front().Get("/healthz")));
}

TEST_F(Http, StalledAndDrippingClientsAreCutWhileOthersAreServed) {
  options.limits.request_time = 2s;
  const int port = Start();
  RawClient silent(port, RawClient::Tls::kNo);
  RawClient half_handshake(port, RawClient::Tls::kNo);
  half_handshake.Send("\x16\x03\x01");
  RawClient dripping(port);
  dripping.Send(RawClient::Head("/validate", 1'000'000));
  EXPECT_TRUE(Serves());
  EXPECT_TRUE(Eventually([&] { return !dripping.Send(" "); }));
  EXPECT_EQ(silent.Receive(), "");
  EXPECT_EQ(half_handshake.Receive(), "");
}

TEST_F(Http, ClientsThatHangUpDoNoHarm) {
  const int port = Start();
  const std::string request = RawClient::Head("/validate", Denied().size()) + Denied();
  for (size_t i = 1; i <= 20; ++i)
    EXPECT_TRUE(RawClient(port).Send(request.substr(0, i % 2 == 0 ? request.size() : i * 20)));
  EXPECT_TRUE(Serves());
}

TEST_F(Http, AtTheLimitTheAddressWithTheMostConnectionsMakesRoom) {
  options.limits.connections = 4;
  const int port = Start();
  RawClient api_server(port);
  std::deque<RawClient> held;
  for (int i = 0; i < 20; ++i) held.emplace_back(port, RawClient::Tls::kNo, TLS1_3_VERSION, INADDR_LOOPBACK + 1);
  EXPECT_TRUE(Serves());
  EXPECT_TRUE(IsOk(api_server.Post("/validate", Denied())));
  EXPECT_EQ(held.front().Receive(), "");
}

TEST_F(Http, NeitherIdleNorStalledClientsStarveTheProbes) {
  Start();
  std::deque<RawClient> held;
  for (int i = 0; i < 400; ++i) {
    RawClient& client = held.emplace_back(server->metrics_port(), RawClient::Tls::kNo);
    if (i % 2 == 0) client.Send("GET /metr");
  }
  for (const char* probe : {"/healthz", "/readyz"})
    EXPECT_TRUE(IsOk(RawClient(server->metrics_port(), RawClient::Tls::kNo).Get(probe)));
}

TEST_F(Http, ASpentBudgetTurnsAwayLargeBodiesButNotSmallOnes) {
  options.limits.budget_bytes = 1'500'000;
  const int port = Start();
  const std::string large = Denied() + std::string(600'000, ' ');
  auto hog = std::make_unique<RawClient>(port);
  EXPECT_TRUE(Eventually([&] {
    // Whichever of the two crosses the line is dropped, so this may take a few rounds.
    hog = std::make_unique<RawClient>(port);
    hog->Send(RawClient::Head("/validate", large.size() + 1) + large);
    std::this_thread::sleep_for(100ms);
    return RawClient(port).Post("/validate", large).starts_with("HTTP/1.1 503");
  }));
  EXPECT_TRUE(Serves());
  hog.reset();
  EXPECT_TRUE(Eventually([&] { return IsOk(RawClient(port).Post("/validate", large)); }));
}

TEST_F(Http, DrainingTurnsUnreadyAndStoppingFinishesWhatIsInFlight) {
  const int port = Start();
  RawClient idle(port);
  RawClient slow(port);
  ASSERT_TRUE(
      Mentions(slow.Ask(RawClient::Head("/validate", Denied().size(), "Expect: 100-continue\r\n")), "100 Continue"));
  server->Drain();
  EXPECT_EQ(idle.Receive(), "");
  EXPECT_TRUE(Mentions(RawClient(port).Get("/readyz"), "HTTP/1.1 503"));
  EXPECT_TRUE(Mentions(RawClient(port).Post("/validate", Denied()), "Connection: close"));

  const std::jthread stopping([&] { server.reset(); });
  EXPECT_TRUE(IsOk(slow.Ask(Denied())));
}

}  // namespace

}  // namespace stateguard
