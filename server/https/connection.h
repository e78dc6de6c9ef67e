#pragma once

#include <openssl/ssl.h>
#include <sys/types.h>

#include <span>
#include <string>
#include <string_view>

#include "certs/openssl.h"
#include "server/runtime/clock.h"
#include "server/runtime/descriptor.h"

namespace stateguard {

// One client's socket, with or without TLS. Every wait ends at an absolute deadline, so a client cannot hold the
// connection by sending slowly.
class Connection {
 public:
  // `stop` becomes readable when the server stops.
  Connection(Descriptor socket, int stop) : socket_(std::move(socket)), stop_(stop) {}
  ~Connection() { Close(); }

  // Frees the TLS buffers of an idle connection. OpenSSL allocates them again when they are needed.
  void Shrink();
  void Close();
  bool Handshake(SSL_CTX* context, Deadline deadline);
  [[nodiscard]] bool HasVerifiedClient() const;

  // Waits until a request begins. Returns false if the deadline passes or the server stops.
  bool AwaitRequest(Deadline deadline);
  // Sets the time and the number of bytes that the next request may take.
  void Allow(Deadline deadline, size_t bytes);

  // Works like read(2), but first sends any queued output.
  ssize_t Read(std::span<char> into);
  // Only queues the bytes, so that a whole answer leaves in one TLS record.
  void Write(std::string_view bytes) { output_ += bytes; }
  bool Flush(Deadline deadline);

  [[nodiscard]] int socket() const { return socket_.get(); }

 private:
  enum class Wait : uint8_t { kToTheEnd, kUntilStop };

  [[nodiscard]] bool Await(int16_t events, Deadline deadline, Wait wait) const;
  // Calls `step` until it succeeds, and waits in between for what the socket or TLS needs.
  template <typename Step>
  ssize_t Persist(Step step, int16_t events, Deadline deadline, Wait wait = Wait::kToTheEnd);
  ssize_t Receive(std::span<char> into, Deadline deadline, Wait wait);

  Descriptor socket_;
  int stop_;
  Owned<SSL, SSL_free> tls_;
  bool broken_ = false;
  Deadline deadline_;
  size_t allowance_ = 0;
  std::array<char, 1024> input_{};  // This buffer exists because the library reads headers byte by byte.
  std::span<const char> unread_;
  std::string output_;
};

}  // namespace stateguard
