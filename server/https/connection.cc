#include "server/https/connection.h"

#include <openssl/err.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>

namespace stateguard {

void Connection::Shrink() {
  if (tls_) SSL_free_buffers(tls_.get());
}

void Connection::Close() {
  if (tls_ && !broken_) SSL_shutdown(tls_.get());
  tls_.reset();
  // The descriptor stays until the destructor, since another thread may still shut it down.
  shutdown(socket_.get(), SHUT_RDWR);
  ERR_clear_error();
}

bool Connection::Await(int16_t events, Deadline deadline, Wait wait) const {
  std::array<pollfd, 2> watched{{{socket_.get(), events, 0}, {stop_, POLLIN, 0}}};
  while (Clock::now() < deadline) {
    const int ready = poll(watched.data(), wait == Wait::kUntilStop ? 2 : 1, static_cast<int>(Until(deadline).count()));
    if (ready > 0) return watched[0].revents != 0;
    if (ready < 0 && errno != EINTR) break;
  }
  return false;
}

template <typename Step>
ssize_t Connection::Persist(Step step, int16_t events, Deadline deadline, Wait wait) {
  while (!broken_) {
    if (tls_) ERR_clear_error();
    const ssize_t result = step();
    if (result > 0) return result;
    bool again = result < 0 && (errno == EAGAIN || errno == EINTR);
    if (tls_) {
      const int error = SSL_get_error(tls_.get(), static_cast<int>(result));
      again = error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
      events = error == SSL_ERROR_WANT_WRITE ? POLLOUT : POLLIN;
    }
    broken_ = !again;
    if (again && !Await(events, deadline, wait)) break;
  }
  return -1;
}

bool Connection::Handshake(SSL_CTX* context, Deadline deadline) {
  tls_.reset(SSL_new(context));
  broken_ = !tls_ || SSL_set_fd(tls_.get(), socket_.get()) != 1 ||
            Persist([&] { return SSL_accept(tls_.get()); }, POLLIN, deadline, Wait::kUntilStop) <= 0;
  return !broken_;
}

bool Connection::HasVerifiedClient() const {
  return tls_ && SSL_get0_peer_certificate(tls_.get()) != nullptr && SSL_get_verify_result(tls_.get()) == X509_V_OK;
}

ssize_t Connection::Receive(std::span<char> into, Deadline deadline, Wait wait) {
  const auto step = [&]() -> ssize_t {
    return tls_ ? SSL_read(tls_.get(), into.data(), static_cast<int>(into.size()))
                : recv(socket_.get(), into.data(), into.size(), 0);
  };
  return Persist(step, POLLIN, deadline, wait);
}

bool Connection::AwaitRequest(Deadline deadline) {
  return !unread_.empty() || (tls_ && SSL_has_pending(tls_.get()) == 1) || Await(POLLIN, deadline, Wait::kUntilStop);
}

void Connection::Allow(Deadline deadline, size_t bytes) {
  deadline_ = deadline;
  allowance_ = bytes;
}

ssize_t Connection::Read(std::span<char> into) {
  if (unread_.empty()) {
    const bool direct = into.size() >= input_.size();
    const bool allowed = allowance_ > 0 && Clock::now() < deadline_ && Flush(deadline_);
    const ssize_t size = allowed ? Receive(direct ? into : input_, deadline_, Wait::kToTheEnd) : -1;
    if (size <= 0) {
      allowance_ = 0;
      return -1;
    }
    allowance_ -= std::min(allowance_, static_cast<size_t>(size));
    if (direct) return size;
    unread_ = std::span(input_).first(static_cast<size_t>(size));
  }
  const size_t size = std::min(into.size(), unread_.size());
  std::copy_n(unread_.begin(), size, into.begin());
  unread_ = unread_.subspan(size);
  return static_cast<ssize_t>(size);
}

bool Connection::Flush(Deadline deadline) {
  const std::string output = std::exchange(output_, {});
  for (std::string_view rest = output; !rest.empty();) {
    const auto step = [&]() -> ssize_t {
      return tls_ ? SSL_write(tls_.get(), rest.data(), static_cast<int>(rest.size()))
                  : send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
    };
    const ssize_t sent = Persist(step, POLLOUT, deadline);
    if (sent <= 0) {
      broken_ = true;
      return false;
    }
    rest.remove_prefix(static_cast<size_t>(sent));
  }
  return true;
}

}  // namespace stateguard
