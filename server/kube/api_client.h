#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "policies/document/json.h"
#include "server/kube/cluster_access.h"
#include "server/runtime/clock.h"

namespace stateguard {

// If a request accepts this, the body of its reply is the text as a JSON string.
inline constexpr std::string_view kAnyText = "*/*";

struct ApiRequest {
  std::string method = "GET";
  std::string path;
  Json body{};
  std::string content_type = "application/json";
  std::string accept = "application/json";
};

struct ApiReply {
  int status = 0;  // This is zero if no complete reply arrived.
  Json body{};
  std::string error{};  // This is empty on success.
  std::vector<std::string> warnings{};
  std::chrono::seconds retry_after{-1};
  std::optional<Time> date{};

  [[nodiscard]] bool ok() const { return error.empty(); }
};

// Calls one API server over a few persistent connections. It is thread-safe.
class ApiClient {
 public:
  // Throws InputError.
  explicit ApiClient(const ClusterAccess& access);
  ~ApiClient();

  // Returns by the deadline, waits out a 429 if there is time, and reports every failure in the reply.
  ApiReply Call(const ApiRequest& request, Deadline deadline);

  // Follows a watch on a connection of its own, until the server ends it, `stop` is requested, or `on_event` returns
  // false. `on_event` gets null once the watch is open, and then each event. Returns whether the server ended it.
  bool Watch(const std::string& path, Deadline deadline, const std::stop_token& stop,
             const std::function<bool(const Json&)>& on_event);

  // Returns the API server's time, based on the Date of its last successful reply. Returns nothing before the first
  // one.
  [[nodiscard]] std::optional<Time> ServerTime() const;

 private:
  class Pool;
  std::unique_ptr<Pool> pool_;
  // This is added to the steady clock, so that setting this machine's clock changes nothing. Zero means unknown.
  std::atomic<Clock::duration> server_offset_{};
};

// Encodes one segment of a path, or one value of a query.
std::string UrlEncoded(std::string_view text);

}  // namespace stateguard
