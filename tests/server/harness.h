#pragma once

#include <csignal>
#include <thread>

#include "server/webhook/webhook_server.h"
#include "tests/support/helpers.h"
#include "tests/support/raw_client.h"

namespace stateguard {

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;

template <typename Probe>
bool Eventually(Probe probe) {
  for (const Deadline deadline = Clock::now() + 30s; Clock::now() < deadline; std::this_thread::sleep_for(10ms)) {
    if (probe()) return true;
  }
  return false;
}

struct Pki {
  KeyPair authority = IssueAuthority({Now(), std::chrono::days(1)});
  KeyPair serving = IssueServing(authority, {"127.0.0.1"}, {Now(), std::chrono::days(1)});
};

inline Json AnswerIn(std::string_view response) {
  return At(ParseJson(response.substr(response.find("\r\n\r\n") + 4)).value_or(Json()), "response");
}

// A webhook server with files of its own.
class ServerTest : public testing::Test {
 protected:
  ServerTest() {
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    options.listen = options.metrics_listen = "127.0.0.1:0";
    options.file_poll = 20ms;
    options.catalog.config = folder.Write("settings.yaml", "{}");
    options.certificates.certificate_file = folder.Write("tls.crt", pki.serving.certificate);
    options.certificates.key_file = folder.Write("tls.key", pki.serving.key);
  }

  int Start() {
    server = std::make_unique<WebhookServer>(options);
    return server->port();
  }

  [[nodiscard]] bool HasMetric(std::string_view line) const {
    return static_cast<bool>(Mentions(RawClient(server->metrics_port(), RawClient::Tls::kNo).Get("/metrics"), line));
  }

  static std::string Denied() { return Dump(ReviewOf(BuiltInCase("cratedb/heap-ratio", "alone").edit)); }
  [[nodiscard]] bool Serves() const { return IsOk(RawClient(server->port()).Post("/validate", Denied())); }

  TempFolder folder;
  Pki pki;
  ServerOptions options;
  std::unique_ptr<WebhookServer> server;
};

}  // namespace stateguard
