#include <poll.h>

#include <future>
#include <latch>

#include "server/https/listen.h"
#include "server/kube/cluster.h"
#include "server/kube/credentials.h"
#include "tests/server/harness.h"

namespace stateguard {
namespace {

// An API server that answers as it is told to, over TLS.
class FakeApi {
 public:
  using Behaviour = std::function<void(Connection&, const std::string& request)>;

  explicit FakeApi(Behaviour behaviour)
      : behaviour_(std::move(behaviour)), acceptor_([this](const std::stop_token& stop) { Accept(stop); }) {}

  [[nodiscard]] ClusterAccess Access() const {
    return {.server = "https://127.0.0.1:" + std::to_string(PortOf(listener_)), .ca = pki_.authority.certificate};
  }

  static void Reply(Connection& connection, int status, std::string_view body, size_t missing = 0) {
    connection.Write(Concat("HTTP/1.1 ", std::to_string(status), " X\r\nConnection: close\r\nContent-Length: ",
                            std::to_string(body.size() + missing), "\r\n\r\n", body));
    connection.Flush(Clock::now() + 5s);
  }

 private:
  void Accept(const std::stop_token& stop) {
    std::vector<std::jthread> workers;
    while (!stop.stop_requested()) {
      pollfd watched{listener_.get(), POLLIN, 0};
      if (poll(&watched, 1, 20) != 1) continue;
      workers.emplace_back([this, socket = Descriptor(accept4(listener_.get(), nullptr, nullptr,
                                                              SOCK_NONBLOCK | SOCK_CLOEXEC))]() mutable {
        Connection connection(std::move(socket), -1);
        if (!connection.Handshake(tls_.get(), Clock::now() + 30s)) return;
        connection.Allow(Clock::now() + 30s, 1 << 20);
        std::string request;
        std::array<char, 4096> buffer{};
        while (request.empty() || (request.starts_with("POST") && !request.ends_with('}'))) {
          const ssize_t size = connection.Read(buffer);
          if (size <= 0) return;
          request.append(buffer.data(), static_cast<size_t>(size));
        }
        behaviour_(connection, request);
      });
    }
  }

  Pki pki_;
  std::shared_ptr<SSL_CTX> tls_ = MakeTlsContext(pki_.serving, "");
  Descriptor listener_ = Listen("127.0.0.1:0");
  Behaviour behaviour_;
  std::jthread acceptor_;
};

class Faults : public ServerTest {
 protected:
  // An edit that a working cluster would get denied, with the namespace readable and all else at fault.
  void ExpectOnlyAWarning(const FakeApi::Behaviour& fault, std::string_view cause) {
    const FakeApi api([&](Connection& connection, const std::string& request) {
      if (request.starts_with("GET /api/v1/namespaces/plant ")) {
        FakeApi::Reply(connection, 200, R"({"metadata": {"name": "plant"}})");
      } else {
        fault(connection, request);
      }
    });
    options.cluster = api.Access();
    RawClient client(Start());
    const Json answer =
        AnswerIn(client.Post("/validate?timeout=2s",
                             Dump(ReviewOf(BuiltInCase("cratedb/disk-cannot-expand", "a fixed StorageClass").edit))));
    EXPECT_EQ(At(answer, "allowed"), true);
    EXPECT_TRUE(Mentions(Dump(answer), "could not check cratedb/disk-cannot-expand"));
    EXPECT_TRUE(Mentions(Dump(answer), cause));
    EXPECT_FALSE(HasMetric("stateguard_lookup_failures_total 0"));
    server.reset();
  }
};

// These two never end by themselves, so any answer shows that the deadline did its work.
TEST_F(Faults, AnApiServerThatNeverAnswers) {
  ExpectOnlyAWarning(
      [](Connection& connection, const std::string& /*request*/) { connection.AwaitRequest(Clock::now() + 60s); },
      "no answer in time");
}

TEST_F(Faults, AnApiServerThatDrips) {
  ExpectOnlyAWarning(
      [](Connection& connection, const std::string& /*request*/) {
        FakeApi::Reply(connection, 200, "{", 1'000'000);
        do {
          std::this_thread::sleep_for(50ms);
          connection.Write(" ");
        } while (connection.Flush(Clock::now() + 5s));
      },
      "no answer in time");
}

TEST_F(Faults, AnApiServerThatForbidsOrThrottles) {
  for (const int status : {403, 429, 500}) {
    ExpectOnlyAWarning(
        [&](Connection& connection, const std::string& /*request*/) {
          FakeApi::Reply(connection, status, R"({"message": "no"})");
        },
        Concat("HTTP ", std::to_string(status), " no"));
  }
}

TEST_F(Faults, AnApiServerThatSendsHalfAReply) {
  ExpectOnlyAWarning([](Connection& connection,
                        const std::string& /*request*/) { FakeApi::Reply(connection, 200, R"({"items": [)", 50); },
                     "Failed to read");
  ExpectOnlyAWarning(
      [](Connection& connection, const std::string& /*request*/) { FakeApi::Reply(connection, 200, R"({"items": [)"); },
      "not a JSON object");
}

TEST_F(Faults, AnApiServerThatRefusesLeavesTheServerReadyAndWarning) {
  options.cluster = FakeApi({}).Access();
  RawClient client(Start());
  const Json answer = AnswerIn(client.Post("/validate", Denied()));
  EXPECT_EQ(At(answer, "allowed"), true);
  EXPECT_TRUE(Mentions(Dump(answer), "its namespace could not be read"));
  EXPECT_TRUE(IsOk(client.Get("/readyz")));
}

TEST_F(Faults, EventsAreWrittenOnceAndNeverForADryRun) {
  std::mutex mutex;
  std::vector<std::string> events;
  const FakeApi api([&](Connection& connection, const std::string& request) {
    const bool is_event = request.starts_with("POST /api/v1/namespaces/plant/events");
    const std::scoped_lock lock(mutex);
    if (is_event) events.push_back(request);
    FakeApi::Reply(connection, is_event ? 201 : 404, "{}");
  });
  options.cluster = api.Access();
  RawClient client(Start());
  const auto named = [](const char* name) { return With(Json::parse(Denied()), "request.name", name); };
  for (const Json& review : {With(named("dry"), "request.dryRun", true), named("first"), named("first"), named("last")})
    client.Post("/validate", Dump(review));
  EXPECT_TRUE(Eventually([&] {
    const std::scoped_lock lock(mutex);
    return !events.empty() && Mentions(events.back(), "plant/last");
  }));
  server.reset();
  EXPECT_EQ(events.size(), 2);
}

// Answers with the request's own text.
void Echo(Connection& connection, const std::string& request) {
  FakeApi::Reply(connection, 200, Dump({{"request", request}}));
}

std::string SentBy(ApiClient& client, Clock::duration patience = 30s) {
  const ApiReply reply = client.Call({.path = "/version"}, Clock::now() + patience);
  return reply.error + std::string(Text(At(reply.body, "request")));
}

using Client = ServerTest;

TEST_F(Client, ReadsTheTokenFileAfreshAndChecksTheServer) {
  const FakeApi api(Echo);
  ClusterAccess access = api.Access();
  access.token_file = folder.Write("token", "one\n");
  ApiClient client(access);
  EXPECT_TRUE(Mentions(SentBy(client), "Bearer one\r\n"));
  folder.Write("token", "two");
  EXPECT_TRUE(Mentions(SentBy(client), "Bearer two\r\n"));

  access.ca = pki.authority.certificate;
  ApiClient distrustful(access);
  EXPECT_TRUE(Mentions(SentBy(distrustful), "verification failed"));
}

TEST_F(Client, WaitsOutA429AndListsOnAfterA410) {
  std::atomic<int> calls = 0;
  const FakeApi api([&](Connection& connection, const std::string& /*request*/) {
    constexpr std::string_view kFirst = R"({"items": [{"metadata": {"name": "a"}}], "metadata": {"continue": "x"}})";
    const int call = calls++;
    if (call == 0) {
      connection.Write("HTTP/1.1 429 X\r\nRetry-After: 0\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
      connection.Flush(Clock::now() + 5s);
    } else {
      FakeApi::Reply(connection, call == 2 ? 410 : 200,
                     call < 4 ? kFirst : R"({"items": [{"metadata": {"name": "b"}}]})");
    }
  });
  std::string names;
  EXPECT_EQ(Cluster(api.Access())
                .Fetch({.type = ClaimType()}, Clock::now() + 30s, [&](const Json& one) { names += NameOf(one); }),
            std::nullopt);
  EXPECT_EQ(names, "ab");
}

TEST_F(Client, AConnectionThatFallsSilentCondemnsTheOtherKeptOnes) {
  std::latch both_are_open(2);
  std::atomic<int> connections = 0;
  const FakeApi api([&](Connection& connection, const std::string& /*request*/) {
    if (connections++ >= 2) {
      FakeApi::Reply(connection, 200, "{}");
      return;
    }
    both_are_open.arrive_and_wait();
    connection.Write("HTTP/1.1 200 X\r\nContent-Length: 2\r\n\r\n{}");
    connection.Flush(Clock::now() + 5s);
    connection.Allow(Clock::now() + 60s, 1 << 20);
    for (std::array<char, 4096> ignored{}; connection.Read(ignored) > 0;) {
    }
  });
  ApiClient client(api.Access());
  auto other = std::async(std::launch::async, [&] { return SentBy(client); });
  EXPECT_EQ(SentBy(client), "");
  EXPECT_EQ(other.get(), "");
  EXPECT_EQ(SentBy(client, 200ms), "no answer in time");
  EXPECT_EQ(SentBy(client), "");
}

TEST_F(Client, RunsAnExecPluginOnceAndStopsOneThatHangs) {
  const FakeApi api(Echo);
  const auto with_script = [&](const std::string& script) {
    ClusterAccess access = api.Access();
    access.exec = ExecPlugin{"client.authentication.k8s.io/v1", {"sh", "-c", script}, {"WORD=secret"}, false, ""};
    return access;
  };
  ApiClient client(with_script(
      Concat("echo run >>", (folder.path() / "runs").string(), R"(; echo "{\"status\": {\"token\": \"$WORD\"}}")")));
  for (int i = 0; i < 2; ++i) EXPECT_TRUE(Mentions(SentBy(client), "Bearer secret"));
  EXPECT_EQ(ReadFile(folder.path() / "runs"), "run\n");

  ApiClient hanging(with_script("exec sleep 600"));
  EXPECT_TRUE(Mentions(SentBy(hanging, 200ms), "did not finish in time"));
  ApiClient failing(with_script("exit 1"));
  EXPECT_TRUE(Mentions(SentBy(failing), "sh failed"));
}

TEST_F(Client, MergesKubeconfigsAndNamesWhatIsMissing) {
  const std::vector files = {
      folder.Write("a/config",
                   "{current-context: one, contexts: [{name: one, context: {cluster: c, user: u, namespace: shop}}, "
                   "{name: two, context: {cluster: d}}]}"),
      folder.Write("b/config",
                   "{current-context: two, clusters: [{name: c, cluster: {server: 'https://a', certificate-authority: "
                   "../tls.crt}}], users: [{name: u, user: {token: t}}]}")};
  const ClusterAccess access = ReadKubeconfig(files, "");
  EXPECT_EQ(Concat(access.server, " ", access.ns, " ", access.token), "https://a shop t");
  EXPECT_EQ(access.ca, pki.serving.certificate);
  EXPECT_EQ(ErrorOf([&] { ReadKubeconfig(files, "three"); }),
            "the kubeconfig has no context 'three'; it has: one, two");
  EXPECT_EQ(ErrorOf([&] { ReadKubeconfig(files, "two"); }), "the kubeconfig has no cluster 'd'; it has: c");
}

TEST_F(Client, TakesAPodsOwnCredentials) {
  for (const char* name : {"token", "ca.crt", "namespace"}) folder.Write(name, name);
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs.
  setenv("KUBERNETES_SERVICE_HOST", "::1", 1);
  setenv("KUBERNETES_SERVICE_PORT", "6443", 1);
  const ClusterAccess access = Must(InClusterAccess(folder.path()));
  unsetenv("KUBERNETES_SERVICE_HOST");
  // NOLINTEND(concurrency-mt-unsafe)
  EXPECT_EQ(access.server, "https://[::1]:6443");
  EXPECT_EQ(access.token_file, folder.path() / "token");
  EXPECT_FALSE(InClusterAccess(folder.path()));
}

}  // namespace

}  // namespace stateguard
