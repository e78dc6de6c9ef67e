#include "server/https/http_server.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include <map>

#include "server/https/listen.h"
#include "server/runtime/log.h"

namespace stateguard {
namespace {

// A connection keeps its thread for this long after a request. Starting a thread takes about 50 µs.
constexpr std::chrono::milliseconds kLinger(100);

Descriptor Opened(int fd) {
  if (fd < 0) throw std::system_error(errno, std::generic_category(), "starting the server");
  return Descriptor(fd);
}

bool Watch(const Descriptor& epoll, int fd, void* tag) {
  epoll_event event{.events = EPOLLIN, .data = {.ptr = tag}};
  return epoll_ctl(epoll.get(), EPOLL_CTL_ADD, fd, &event) == 0;
}

std::string HostOf(const sockaddr_storage& address, socklen_t size) {
  std::array<char, NI_MAXHOST> host{};
  getnameinfo(reinterpret_cast<const sockaddr*>(&address), size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  // A socket for both families shows an IPv4 address as a mapped one.
  constexpr std::string_view kMapped = "::ffff:";
  const std::string_view text = host.data();
  return std::string(text.starts_with(kMapped) ? text.substr(kMapped.size()) : text);
}

}  // namespace

HttpServer::HttpServer(const std::string& address, std::vector<Route> routes, const Current<SSL_CTX>* tls,
                       const HttpLimits& limits)
    : limits_(limits),
      exchange_(std::move(routes), limits),
      tls_(tls),
      listener_(Listen(address)),
      port_(PortOf(listener_)),
      stop_(Opened(eventfd(0, EFD_CLOEXEC))),
      wake_(Opened(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))),
      watched_(Opened(epoll_create1(EPOLL_CLOEXEC))) {
  for (Descriptor* own : {&listener_, &stop_, &wake_}) {
    if (!Watch(watched_, own->get(), own)) throw std::system_error(errno, std::generic_category(), "epoll_ctl");
  }
  acceptor_ = std::jthread([this] { Run(); });
}

HttpServer::~HttpServer() {
  Drain();
  stopping_ = true;
  eventfd_write(stop_.get(), 1);
}

void HttpServer::Drain() {
  draining_ = true;
  eventfd_write(wake_.get(), 1);
}

void HttpServer::Run() {
  constexpr int kTidyMilliseconds = 1000;
  std::array<epoll_event, 64> events{};
  while (!stopping_) {
    const int count = epoll_wait(watched_.get(), events.data(), events.size(), kTidyMilliseconds);
    for (const epoll_event& event : std::span(events).first(static_cast<size_t>(std::max(count, 0)))) {
      void* const tag = event.data.ptr;
      if (tag == &listener_) {
        Accept();
      } else if (eventfd_t ended = 0; tag == &wake_) {
        eventfd_read(wake_.get(), &ended);
      } else if (tag != &stop_) {
        Client& client = *static_cast<Client*>(tag);
        epoll_ctl(watched_.get(), EPOLL_CTL_DEL, client.connection.socket(), nullptr);
        Serve(client);
      }
    }
    Tidy();
  }
  listener_ = Descriptor();
  clients_.remove_if([](const Client& client) { return client.state != Client::State::kServed; });
}

void HttpServer::Accept() {
  // An evicted client's thread takes a moment to end. Meanwhile new clients wait in the kernel's queue.
  if (clients_.size() >= 2 * limits_.connections) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return;
  }
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  Descriptor socket(
      accept4(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!socket) {
    // With no descriptor left the listener stays readable, and the loop would spin.
    if (errno != EAGAIN && errno != ECONNABORTED) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return;
  }
  if (clients_.size() >= limits_.connections) MakeRoom();
  const int on = 1;
  setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  Client& client = clients_.emplace_back(std::move(socket), stop_.get(), HostOf(address, size));
  client.is_from_before_drain = !draining_;
  Serve(client);
}

// Refusing the new connection would let any client lock out the kubelet's probes or the API server. So the address that
// has the most connections loses its oldest one, preferring an idle one.
void HttpServer::MakeRoom() {
  std::map<std::string_view, size_t> counts;
  size_t total = 0;
  for (const Client& client : clients_) {
    if (client.is_evicted) continue;
    ++counts[client.peer];
    ++total;
  }
  if (total < limits_.connections) return;
  Client& victim = *std::ranges::max_element(clients_, {}, [&](const Client& client) {
    return std::tuple(!client.is_evicted, counts[client.peer], client.state != Client::State::kServed);
  });
  victim.is_evicted = true;
  shutdown(victim.connection.socket(), SHUT_RDWR);
  ++evicted_;
  if (Clock::now() < quiet_until_) return;
  LogError("connections are closed at the limit",
           {{"limit", limits_.connections}, {"closed", std::exchange(evicted_, 0)}, {"peer", victim.peer}});
  quiet_until_ = Clock::now() + std::chrono::seconds(10);
}

// Parks the connections that have become idle, and closes those that are done or have been idle for too long.
void HttpServer::Tidy() {
  const auto now = Clock::now();
  for (Client& client : clients_) {
    if (client.state != Client::State::kIdle) continue;
    client.thread.join();
    client.state = Watch(watched_, client.connection.socket(), &client) ? Client::State::kParked : Client::State::kDone;
  }
  clients_.remove_if([&](const Client& client) {
    const bool expired = client.state == Client::State::kParked &&
                         (client.is_evicted || (draining_ && client.is_from_before_drain) || client.deadline <= now);
    // A child process may hold the socket for a moment, and then closing it would not remove it from epoll.
    if (expired) epoll_ctl(watched_.get(), EPOLL_CTL_DEL, client.connection.socket(), nullptr);
    return expired || client.state == Client::State::kDone;
  });
}

void HttpServer::Serve(Client& client) try {
  client.state = Client::State::kServed;
  client.thread = std::jthread([this, &client] {
    bool open = false;
    try {
      open = ServeRequests(client);
    } catch (const std::exception& error) {
      LogError("a connection failed", {{"error", error.what()}});
    }
    if (!open) client.connection.Close();
    client.state = open ? Client::State::kIdle : Client::State::kDone;
    eventfd_write(wake_.get(), 1);
  });
} catch (const std::system_error& error) {
  client.state = Client::State::kDone;
  LogError("no thread for a connection", {{"error", error.what()}});
}

bool HttpServer::ServeRequests(Client& client) {
  Connection& connection = client.connection;
  if (!client.deadline) {
    const Deadline first_request = Clock::now() + limits_.request_time;
    if (tls_ != nullptr) {
      const auto context = tls_->Get();
      if (!context || !connection.Handshake(context.get(), first_request)) return false;
    }
    // The API server opens spare connections that it may use much later, so a finished handshake earns the idle time.
    client.deadline = tls_ == nullptr ? first_request : Clock::now() + limits_.idle_time;
  }
  while (connection.AwaitRequest(Clock::now() + kLinger)) {
    if (!exchange_.Serve(connection, client.peer, draining_)) return false;
    client.deadline = Clock::now() + limits_.idle_time;
  }
  connection.Shrink();
  return !stopping_;
}

}  // namespace stateguard
