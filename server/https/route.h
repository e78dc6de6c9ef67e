#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace stateguard {

struct HttpRequest {
  // The string has spare capacity, for a parser that reads past the end.
  std::string body;
  std::string timeout;  // This is the query parameter of that name.
  std::string peer{};   // This is the client's address.
};

struct HttpResponse {
  int status = 200;
  std::string body{};
  std::string content_type = "text/plain; charset=utf-8";
};

struct Route {
  enum class Method : uint8_t { kGet, kPost };

  Method method;
  std::string path;  // This is matched literally.
  std::function<HttpResponse(const HttpRequest&)> handle;
  bool needs_verified_client = false;
  // This is called for each POST that is refused before it reaches `handle`.
  std::function<void(int status)> on_refusal{};
};

struct HttpLimits {
  size_t body_bytes = size_t{32} << 20;
  // This limits all bodies together. The last third is kept for small bodies, so that large ones cannot starve them.
  size_t budget_bytes = size_t{96} << 20;
  size_t connections = 2048;
  std::chrono::milliseconds request_time = std::chrono::seconds(10);
  // The API server closes an idle connection after 90 s. Closing it first would race with its next request.
  std::chrono::milliseconds idle_time = std::chrono::seconds(120);
};

}  // namespace stateguard
