#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>

#include "policies/document/json.h"
#include "server/kube/cluster_access.h"
#include "server/runtime/clock.h"

namespace stateguard {

struct ApiRequest {
  std::string method = "GET";
  std::string path;
  Json body{};
  std::string content_type = "application/json";
  std::string accept = "application/json";
};

struct ApiReply {
  int status = 0;  // Zero if no whole reply came.
  Json body{};
  std::string error{};  // Empty on success.
  std::vector<std::string> warnings{};
  std::chrono::seconds retry_after{-1};
  std::optional<Time> date{};

  [[nodiscard]] bool ok() const { return error.empty(); }
};

// Calls one API server over a few kept connections. Thread-safe.
class ApiClient {
 public:
  // Throws InputError.
  explicit ApiClient(const ClusterAccess& access);
  ~ApiClient();

  // Returns by the deadline, waits out a 429 if there is time, and reports every failure in the reply.
  ApiReply Call(const ApiRequest& request, Deadline deadline);

  // The API server's time, from the Date of its last successful reply. Empty before the first.
  [[nodiscard]] std::optional<Time> ServerTime() const;

 private:
  class Pool;
  std::unique_ptr<Pool> pool_;
  // What to add to the steady clock, so that setting this machine's clock changes nothing. Zero is for not known.
  std::atomic<Clock::duration> server_offset_{};
};

// For one segment of a path, or one value of a query.
std::string UrlEncoded(std::string_view text);

}  // namespace stateguard
