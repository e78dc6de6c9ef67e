#pragma once

#include <memory>
#include <vector>

#include "server/https/connection.h"
#include "server/https/route.h"

namespace stateguard {

// Reads one request and answers it. This is the only user of cpp-httplib's server. It takes the library's parser and
// router, but not its connection loop, which polls idle connections and has no deadlines.
class Exchange {
 public:
  Exchange(std::vector<Route> routes, const HttpLimits& limits);
  ~Exchange();

  // Returns whether the connection may serve another request. It is thread-safe.
  bool Serve(Connection& connection, const std::string& peer, bool is_last);

 private:
  class Router;
  std::unique_ptr<Router> router_;
};

}  // namespace stateguard
