#pragma once

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <array>
#include <string>

#include "certs/openssl.h"
#include "policies/values/text.h"
#include "server/runtime/descriptor.h"

namespace stateguard {

// A blocking client of a loopback port, which can misbehave.
class RawClient {
 public:
  enum class Tls : uint8_t { kNo, kYes };

  explicit RawClient(int port, Tls tls = Tls::kYes, int max_version = TLS1_3_VERSION, in_addr_t from = INADDR_LOOPBACK)
      : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{30, 0};
    setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const int on = 1;
    setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const sockaddr_in address{AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
    const sockaddr_in source{AF_INET, 0, {htonl(from)}, {}};
    connected_ = bind(socket_.get(), reinterpret_cast<const sockaddr*>(&source), sizeof source) == 0 &&
                 connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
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
      if (size <= 0) return size < 0 && errno == EAGAIN ? "(still open)" : text;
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

}  // namespace stateguard
