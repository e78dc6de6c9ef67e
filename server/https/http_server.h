#pragma once

#include <atomic>
#include <list>
#include <optional>
#include <string>
#include <thread>

#include "server/https/exchange.h"
#include "server/runtime/current.h"

namespace stateguard {

// A server with one thread for each busy connection. An idle connection is parked and has no thread. The process must
// ignore SIGPIPE.
class HttpServer {
 public:
  // Serves plain HTTP if `tls` is null. Throws InputError.
  HttpServer(const std::string& address, std::vector<Route> routes, const Current<SSL_CTX>* tls,
             const HttpLimits& limits = {});
  // Stops accepting, closes idle connections, and waits for the requests in flight.
  ~HttpServer();

  [[nodiscard]] int port() const { return port_; }
  // Closes the idle connections, and from now on closes every other one after its answer. That moves clients to other
  // replicas, which may have newer settings.
  void Drain();

 private:
  struct Client {
    Client(Descriptor socket, int stop, std::string address)
        : connection(std::move(socket), stop), peer(std::move(address)) {}

    Connection connection;
    std::string peer;
    bool is_evicted = false;
    bool is_from_before_drain = false;
    // The next request must begin by this time. It is empty until the connection has been set up.
    std::optional<Deadline> deadline;
    enum class State : uint8_t { kServed, kIdle, kParked, kDone };
    // The client's thread changes this from kServed as it ends. The acceptor makes every other change.
    std::atomic<State> state = State::kServed;
    std::jthread thread;
  };

  void Run();
  void Accept();
  void MakeRoom();
  void Tidy();
  void Serve(Client& client);
  // Returns whether the connection is still usable.
  bool ServeRequests(Client& client);

  HttpLimits limits_;
  Exchange exchange_;
  const Current<SSL_CTX>* tls_;
  Descriptor listener_;
  int port_;
  Descriptor stop_;
  Descriptor wake_;
  Descriptor watched_;
  std::atomic<bool> draining_ = false;
  std::atomic<bool> stopping_ = false;
  // Only the acceptor thread uses these three members.
  std::list<Client> clients_;
  size_t evicted_ = 0;
  Deadline quiet_until_;
  std::jthread acceptor_;
};

}  // namespace stateguard
