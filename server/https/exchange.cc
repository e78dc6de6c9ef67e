#include "server/https/exchange.h"

#include <httplib.h>

#include <atomic>

namespace stateguard {
namespace {

// Only the server sets this header. A client's own header of this name is removed.
constexpr const char* kVerifiedHeader = "X-Stateguard-Verified";

class ConnectionStream final : public httplib::Stream {
 public:
  explicit ConnectionStream(Connection& connection) : connection_(&connection) {}

  [[nodiscard]] bool sent_error() const { return sent_error_; }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool wait_readable() const override { return true; }
  [[nodiscard]] bool wait_writable() const override { return true; }
  ssize_t read(char* data, size_t size) override { return connection_->Read({data, size}); }
  ssize_t write(const char* data, size_t size) override {
    const std::string_view bytes(data, size);
    sent_error_ = sent_error_ || bytes.starts_with("HTTP/1.1 4") || bytes.starts_with("HTTP/1.1 5");
    connection_->Write(bytes);
    return static_cast<ssize_t>(size);
  }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return connection_->socket(); }
  [[nodiscard]] time_t duration() const override { return 0; }

 private:
  Connection* connection_;
  bool sent_error_ = false;
};

// One body's part of the budget. Bytes count as they arrive, so announcing a large body reserves nothing.
class BudgetShare {
 public:
  BudgetShare(std::atomic<size_t>& spent, size_t budget) : spent_(&spent), budget_(budget) {}
  BudgetShare(const BudgetShare&) = delete;
  BudgetShare& operator=(const BudgetShare&) = delete;
  ~BudgetShare() { *spent_ -= held_; }

  // A body that does not fit releases all that it holds in the same atomic step, so that the other bodies can fit.
  bool Take(size_t bytes) {
    constexpr size_t kSmallBody = 1 << 18;
    const size_t limit = held_ + bytes <= kSmallBody ? budget_ : budget_ / 3 * 2;
    size_t spent = *spent_;
    while (!spent_->compare_exchange_weak(spent, spent + bytes <= limit ? spent + bytes : spent - held_)) {
    }
    const bool fits = spent + bytes <= limit;
    held_ = fits ? held_ + bytes : 0;
    return fits;
  }

 private:
  std::atomic<size_t>* spent_;
  size_t budget_;
  size_t held_ = 0;
};

void Reply(HttpResponse answer, httplib::Response& response) {
  response.status = answer.status;
  response.set_content(std::move(answer.body), answer.content_type);
}

}  // namespace

class Exchange::Router final : public httplib::Server {
 public:
  Router(std::vector<Route> routes, const HttpLimits& limits) : routes_(std::move(routes)), limits_(limits) {
    set_payload_max_length(limits.body_bytes);
    set_keep_alive_timeout(std::chrono::duration_cast<std::chrono::seconds>(limits.idle_time).count());
    set_keep_alive_max_count(INT32_MAX);
    // Refusing a request here keeps the library from buffering its body.
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      auto refusal = Refusal(request);
      if (refusal) Reply(std::move(*refusal), response);
      return refusal ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
    for (const Route& route : routes_) {
      if (route.method == Route::Method::kGet) {
        Get(route.path, [&route](const httplib::Request& /*request*/, httplib::Response& response) {
          Reply(route.handle({}), response);
        });
      } else {
        Post(route.path, [this, &route](const httplib::Request& request, httplib::Response& response,
                                        const httplib::ContentReader& read) {
          Reply(ReadAndHandle(route, request, read), response);
        });
      }
    }
  }

  bool Serve(Connection& connection, const std::string& peer, bool is_last) {
    // Twice the limit is read, so that a client which sends too much still gets the error.
    connection.Allow(Clock::now() + limits_.request_time, (2 * limits_.body_bytes) + (1 << 20));
    ConnectionStream stream(connection);
    bool closed = false;
    const bool served = process_request(stream, peer, 0, "", 0, is_last, closed, [&](httplib::Request& request) {
      // A range would cut the answer short, and a content type could wake the multipart parser.
      request.ranges.clear();
      request.headers.erase("Content-Type");
      request.headers.erase(kVerifiedHeader);
      if (connection.HasVerifiedClient()) request.set_header(kVerifiedHeader, "true");
    });
    return connection.Flush(Clock::now() + limits_.request_time) && served && !closed && !is_last &&
           !stream.sent_error();
  }

 private:
  static HttpResponse Refuse(const Route& route, int status, const std::string& reason) {
    if (route.on_refusal) route.on_refusal(status);
    return {status, reason + "\n"};
  }

  [[nodiscard]] std::optional<HttpResponse> Refusal(const httplib::Request& request) const {
    const auto route = std::ranges::find(routes_, request.path, &Route::path);
    if (route == routes_.end()) return HttpResponse{404, "no such route\n"};
    const bool posts = route->method == Route::Method::kPost;
    if (posts ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
      return HttpResponse{405, posts ? "use POST\n" : "use GET\n"};
    }
    const bool has_body = request.get_header_value_u64("Content-Length") > 0 || request.has_header("Transfer-Encoding");
    if (!posts) return has_body ? std::optional(HttpResponse{400, "a GET takes no body\n"}) : std::nullopt;
    if (route->needs_verified_client && !request.has_header(kVerifiedHeader))
      return Refuse(*route, 403, "a client certificate is required");
    if (request.has_header("Content-Encoding")) return Refuse(*route, 415, "the body must not be compressed");
    if (!has_body) return Refuse(*route, 400, "the body is empty");
    if (request.get_header_value_u64("Content-Length") > limits_.body_bytes) return TooLarge(*route);
    return std::nullopt;
  }

  [[nodiscard]] HttpResponse TooLarge(const Route& route) const {
    return Refuse(route, 413, "the body is larger than " + std::to_string(limits_.body_bytes) + " bytes");
  }

  HttpResponse ReadAndHandle(const Route& route, const httplib::Request& request, const httplib::ContentReader& read) {
    constexpr size_t kSpareBytes = 64;
    HttpRequest whole{.body = "", .timeout = request.get_param_value("timeout"), .peer = request.remote_addr};
    whole.body.reserve(request.get_header_value_u64("Content-Length") + kSpareBytes);
    BudgetShare share(spent_, limits_.budget_bytes);
    size_t received = 0;
    bool kept = true;
    const bool complete = read([&](const char* data, size_t size) {
      received += size;
      kept = kept && share.Take(size);
      if (kept) {
        whole.body.append(data, size);
      } else {
        // The rest is read and dropped. Otherwise the client would see a connection reset instead of the answer.
        std::string().swap(whole.body);
      }
      return true;
    });
    // The library stops one buffer short of the limit.
    if (!complete && received + CPPHTTPLIB_RECV_BUFSIZ > limits_.body_bytes) return TooLarge(route);
    if (!complete) return Refuse(route, 400, "the body did not arrive whole and in time");
    if (!kept) return Refuse(route, 503, "too many large requests at once; try again");
    return route.handle(whole);
  }

  std::vector<Route> routes_;
  HttpLimits limits_;
  std::atomic<size_t> spent_ = 0;
};

Exchange::Exchange(std::vector<Route> routes, const HttpLimits& limits)
    : router_(std::make_unique<Router>(std::move(routes), limits)) {}

Exchange::~Exchange() = default;

bool Exchange::Serve(Connection& connection, const std::string& peer, bool is_last) {
  return router_->Serve(connection, peer, is_last);
}

}  // namespace stateguard
