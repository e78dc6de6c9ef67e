#pragma once

#include <atomic>
#include <list>
#include <string>
#include <thread>

#include "server/https/exchange.h"
#include "server/runtime/current.h"

namespace stateguard {

// One thread for each connection, asleep while it is idle. The process must ignore SIGPIPE.
class HttpServer {
 public:
  // Serves plain HTTP if `tls` is null. Throws InputError.
  HttpServer(const std::string& address, std::vector<Route> routes, const Current<SSL_CTX>* tls,
             const HttpLimits& limits = {});
  // Stops accepting, closes idle connections, and waits for the requests in flight.
  ~HttpServer();

  [[nodiscard]] int port() const { return port_; }
  // From now on each answer closes its connection, which moves clients to other replicas.
  void Drain() { draining_ = true; }

 private:
  struct Worker {
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void Accept();
  void Start(Descriptor socket);
  void Converse(Descriptor socket);

  HttpLimits limits_;
  Exchange exchange_;
  const Current<SSL_CTX>* tls_;
  Descriptor listener_;
  int port_;
  Descriptor stop_;
  std::atomic<bool> draining_ = false;
  std::list<Worker> workers_;  // The acceptor's alone.
  std::jthread acceptor_;
};

}  // namespace stateguard
