#pragma once

#include <atomic>
#include <list>
#include <optional>
#include <string>
#include <thread>

#include "server/https/exchange.h"
#include "server/runtime/current.h"

namespace stateguard {

// One thread for each busy connection. An idle one is parked without. The process must ignore SIGPIPE.
class HttpServer {
 public:
  // Serves plain HTTP if `tls` is null. Throws InputError.
  HttpServer(const std::string& address, std::vector<Route> routes, const Current<SSL_CTX>* tls,
             const HttpLimits& limits = {});
  // Stops accepting, closes idle connections, and waits for the requests in flight.
  ~HttpServer();

  [[nodiscard]] int port() const { return port_; }
  // Closes the idle connections, and from now on each other one after its answer. That moves clients to other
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
    // For the next request to begin. Empty until the client is greeted.
    std::optional<Deadline> deadline;
    enum class State : uint8_t { kServed, kIdle, kParked, kDone };
    // Its thread leaves kServed as it ends. The acceptor does all else.
    std::atomic<State> state = State::kServed;
    std::jthread thread;
  };

  void Run();
  void Accept();
  void MakeRoom();
  void Tidy();
  void Serve(Client& client);
  // Whether the connection is still of use.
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
  // The acceptor's alone.
  std::list<Client> clients_;
  size_t evicted_ = 0;
  Deadline quiet_until_;
  std::jthread acceptor_;
};

}  // namespace stateguard
