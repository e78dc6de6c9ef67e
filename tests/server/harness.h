#pragma once

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>
#include <thread>

#include "certs/openssl.h"
#include "server/webhook/webhook_server.h"
#include "tests/support/helpers.h"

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

// A blocking client that can misbehave.
class RawClient {
 public:
  enum class Tls : uint8_t { kNo, kYes };

  explicit RawClient(int port, Tls tls = Tls::kYes, int max_version = TLS1_3_VERSION)
      : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{30, 0};
    setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
    connected_ = connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    if (tls == Tls::kNo) return;
    const Owned<SSL_CTX, SSL_CTX_free> context(SSL_CTX_new(TLS_client_method()));
    SSL_CTX_set_security_level(context.get(), 0);
    SSL_CTX_set_max_proto_version(context.get(), max_version);
    tls_.reset(SSL_new(context.get()));
    SSL_set_fd(tls_.get(), socket_.get());
    connected_ = connected_ && SSL_connect(tls_.get()) == 1;
  }

  [[nodiscard]] bool connected() const { return connected_; }

  [[nodiscard]] std::string Chain() const {
    std::string pem;
    const auto* chain = SSL_get_peer_cert_chain(tls_.get());
    for (int i = 0; i < sk_X509_num(chain); ++i) pem += ToPem(sk_X509_value(chain, i));
    return pem;
  }

  bool Send(std::string_view bytes) {
    return (tls_ ? SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()))
                 : send(socket_.get(), bytes.data(), bytes.size(), 0)) > 0;
  }

  // One whole response, or whatever came before the connection closed.
  std::string Receive() {
    std::string text;
    std::array<char, 4096> buffer{};
    while (!IsWholeResponse(text)) {
      errno = 0;
      const ssize_t size = tls_ ? SSL_read(tls_.get(), buffer.data(), buffer.size())
                                : recv(socket_.get(), buffer.data(), buffer.size(), 0);
      if (size <= 0) return errno == EAGAIN ? "(still open)" : text;
      text.append(buffer.data(), static_cast<size_t>(size));
    }
    return text;
  }

  static std::string Head(std::string_view path, size_t size, std::string_view headers = "") {
    return Concat("POST ", path, " HTTP/1.1\r\nHost: a\r\n", headers, "Content-Length: ", std::to_string(size),
                  "\r\n\r\n");
  }
  std::string Ask(std::string_view request) { return connected_ && Send(request) ? Receive() : ""; }
  std::string Get(std::string_view path) { return Ask(Concat("GET ", path, " HTTP/1.1\r\nHost: a\r\n\r\n")); }
  std::string Post(std::string_view path, const std::string& body, std::string_view headers = "") {
    return Ask(Head(path, body.size(), headers) + body);
  }

 private:
  static bool IsWholeResponse(std::string_view text) {
    constexpr std::string_view kLength = "Content-Length: ";
    const size_t body = text.find("\r\n\r\n");
    if (body == std::string_view::npos) return false;
    std::string_view digits =
        text.substr(std::min(text.find(kLength), body) + (text.find(kLength) < body ? kLength.size() : 0));
    return std::ssize(text.substr(body + 4)) >= ParseInteger(TakeDigits(digits)).value_or(0);
  }

  Descriptor socket_;
  Owned<SSL, SSL_free> tls_;
  bool connected_ = false;
};

inline bool IsOk(std::string_view response) { return response.starts_with("HTTP/1.1 200"); }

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
