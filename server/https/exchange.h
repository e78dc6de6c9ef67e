#pragma once

#include <memory>
#include <vector>

#include "server/https/connection.h"
#include "server/https/route.h"

namespace stateguard {

// Reads one request and answers it. The only user of cpp-httplib's server, of which it takes the parser and
// the router but not the connection loop: that one polls idle connections, and has no deadlines.
class Exchange {
 public:
  Exchange(std::vector<Route> routes, const HttpLimits& limits);
  ~Exchange();

  // Thread-safe. Whether the connection may serve another request.
  bool Serve(Connection& connection, bool is_last);

 private:
  class Router;
  std::unique_ptr<Router> router_;
};

}  // namespace stateguard
