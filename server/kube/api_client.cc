#include "server/kube/api_client.h"

#include <httplib.h>

#include <ctime>
#include <locale>
#include <mutex>
#include <thread>

#include "certs/inspect.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/client_tls.h"
#include "server/kube/credentials.h"
#include "server/kube/url.h"

namespace stateguard {
namespace {

std::optional<Url> ProxyOf(const ClusterAccess& access) {
  if (access.proxy.empty()) return std::nullopt;
  Url proxy = ParseUrl(access.proxy, "a proxy", "http");
  if (proxy.scheme != "http")
    throw InputError(Concat("a proxy at ", proxy.scheme, ":// is not supported; name a `kubectl proxy` as the server"));
  return proxy;
}

// A Warning header has the form 299 - "TEXT", in which quotes are escaped with backslashes.
std::vector<std::string> WarningsOf(const httplib::Response& response) {
  std::vector<std::string> warnings;
  for (auto [header, end] = response.headers.equal_range("Warning"); header != end; ++header) {
    const size_t quote = header->second.find('"');
    if (quote != std::string::npos)
      warnings.emplace_back(Text(ParseJson(header->second.substr(quote)).value_or(Json())));
  }
  return warnings;
}

std::optional<Time> DateOf(const httplib::Response& response) {
  std::tm fields{};
  if (strptime(response.get_header_value("Date").c_str(), "%a, %d %b %Y %H:%M:%S GMT", &fields) == nullptr)
    return std::nullopt;
  return Time(std::chrono::seconds(timegm(&fields)));
}

ApiReply ReplyOf(const httplib::Result& result, bool is_text, Deadline deadline) {
  constexpr size_t kMaxErrorBytes = 300;
  if (!result)
    return {.error = Until(deadline).count() <= 1 ? "no answer in time" : httplib::to_string(result.error())};
  if (is_text && result->status / 100 == 2) return {.status = result->status, .body = result->body};
  auto body = ParseJson(result->body);
  if (result->status / 100 == 2) {
    return body && body->is_object() ? ApiReply{.status = result->status,
                                                .body = std::move(*body),
                                                .warnings = WarningsOf(*result),
                                                .date = DateOf(*result)}
                                     : ApiReply{.error = "the answer is not a JSON object"};
  }
  const std::string_view message = body ? Text(At(*body, "message")) : result->body;
  return {.status = result->status,
          .error =
              std::string(Trim(OneLine(Concat("HTTP ", std::to_string(result->status), " ", message), kMaxErrorBytes))),
          .retry_after = std::chrono::seconds(
              std::clamp<int64_t>(ParseInteger(result->get_header_value("Retry-After")).value_or(-1), -1, 60))};
}

// The library compiles regular expressions on every thread, and libstdc++ then fills this cache without a lock (GCC bug
// 77704). Once it is full, it is only read.
void FillLocaleCache() {
  const auto& letters = std::use_facet<std::ctype<char>>(std::locale());
  for (int code = 1; code < 256; ++code) letters.narrow(static_cast<char>(code), '\0');
}

}  // namespace

class ApiClient::Pool {
 public:
  explicit Pool(const ClusterAccess& access)
      : access_(access), url_(ParseUrl(access.server, "an API server")), proxy_(ProxyOf(access)), credentials_(access) {
    if (!access.ca.empty() && !ExpiryOf(access.ca)) throw InputError("the cluster's certificate authority is not PEM");
    if (access.client != KeyPair() && !IsMatchingPair(access.client))
      throw InputError("the client certificate and key cannot be read, or do not belong together");
  }

  ApiReply Call(const ApiRequest& request, Deadline deadline) {
    const Credential credential = credentials_.Get(deadline);
    Link link = TakeKept(credential.client);
    const bool was_kept = link.client != nullptr;
    if (!was_kept) link = Open(credential.client);
    ApiReply reply = Send(*link.client, request, credential.token, deadline);
    // If one kept connection has failed, the others have most likely failed too.
    if (reply.status == 0) DropKept();
    // The server may have just closed the kept connection, so a GET is tried once more.
    if (reply.status == 0 && was_kept && request.method == "GET")
      reply = Send(*link.client, request, credential.token, deadline);
    if (reply.status == 401) credentials_.Forget();
    if (reply.status != 0) Keep(std::move(link));
    return reply;
  }

  bool Watch(const std::string& path, Deadline deadline, const std::stop_token& stop,
             const std::function<bool(const Json&)>& on_event) {
    const Credential credential = credentials_.Get(deadline);
    const Link link = Open(credential.client);
    httplib::Request message = Prepare(*link.client, {.path = path}, credential.token, deadline);
    std::string unread;
    message.response_handler = [&](const httplib::Response& head) {
      return head.status == 200 && !stop.stop_requested() && on_event(nullptr);
    };
    message.content_receiver = [&](const char* data, size_t size, size_t /*offset*/, size_t /*total*/) {
      unread.append(data, size);
      for (size_t end = 0; (end = unread.find('\n')) != std::string::npos; unread.erase(0, end + 1)) {
        if (!on_event(ParseJson(std::string_view(unread).substr(0, end)).value_or(Json::object()))) return false;
      }
      return true;
    };
    link.client->set_connection_timeout(std::chrono::seconds(2));
    const std::stop_callback interrupt(stop, [&] { link.client->stop(); });
    return !stop.stop_requested() && link.client->send(message) && unread.empty();
  }

 private:
  struct Link {
    std::unique_ptr<httplib::ClientImpl> client;
    KeyPair identity;
  };

  [[nodiscard]] bool tls() const { return url_.scheme != "http"; }

  Link TakeKept(const KeyPair& identity) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(kept_, [&](const Link& link) { return link.identity != identity; });
    if (kept_.empty()) return {};
    Link link = std::move(kept_.back());
    kept_.pop_back();
    return link;
  }

  void DropKept() {
    std::vector<Link> dead;
    const std::scoped_lock lock(mutex_);
    dead.swap(kept_);
  }

  void Keep(Link link) {
    constexpr size_t kMaxKept = 8;
    const std::scoped_lock lock(mutex_);
    if (kept_.size() < kMaxKept) kept_.push_back(std::move(link));
  }

  [[nodiscard]] std::unique_ptr<httplib::ClientImpl> OpenTls(const KeyPair& identity) const {
    const httplib::SSLClient::PemMemory pem{identity.certificate.c_str(), identity.certificate.size(),
                                            identity.key.c_str(), identity.key.size(), nullptr};
    auto client = identity.key.empty() ? std::make_unique<httplib::SSLClient>(url_.host, url_.port)
                                       : std::make_unique<httplib::SSLClient>(url_.host, url_.port, pem);
    if (client->is_valid()) ConfigureClientTls(static_cast<SSL_CTX*>(client->tls_context()), access_, identity);
    client->enable_server_hostname_verification(access_.tls_server_name.empty());
    if (!access_.ca.empty()) client->load_ca_cert_store(access_.ca.data(), access_.ca.size());
    client->enable_server_certificate_verification(!access_.insecure);
    return client;
  }

  [[nodiscard]] Link Open(const KeyPair& identity) const {
    auto client = tls() ? OpenTls(identity) : std::make_unique<httplib::ClientImpl>(url_.host, url_.port);
    if (proxy_) client->set_proxy(proxy_->host, proxy_->port);
    if (proxy_ && !proxy_->user.empty()) client->set_proxy_basic_auth(proxy_->user, proxy_->password);
    client->set_keep_alive(true);
    client->set_tcp_nodelay(true);
    client->set_path_encode(false);
    return {std::move(client), identity};
  }

  httplib::Request Prepare(httplib::ClientImpl& client, const ApiRequest& request, const std::string& token,
                           Deadline deadline) const {
    const auto left = Until(deadline);
    client.set_connection_timeout(left);
    client.set_read_timeout(left);
    client.set_write_timeout(left);
    client.set_max_timeout(left);
    httplib::Request message;
    message.method = request.method;
    message.path = url_.prefix + request.path;
    message.start_time_ = Clock::now();
    message.headers = {{"Accept", request.accept}, {"User-Agent", "stateguard/" STATEGUARD_VERSION}};
    // As with kubectl, a token never travels in the clear.
    if (!token.empty() && tls()) message.set_header("Authorization", "Bearer " + token);
    if (!request.body.is_null()) {
      message.body = Dump(request.body);
      message.set_header("Content-Type", request.content_type);
    }
    return message;
  }

  ApiReply Send(httplib::ClientImpl& client, const ApiRequest& request, const std::string& token,
                Deadline deadline) const {
    if (Until(deadline).count() <= 1) return {.error = "no answer in time"};
    return ReplyOf(client.send(Prepare(client, request, token, deadline)), request.accept == kAnyText, deadline);
  }

  ClusterAccess access_;
  Url url_;
  std::optional<Url> proxy_;
  Credentials credentials_;
  std::mutex mutex_;
  std::vector<Link> kept_;
};

ApiClient::ApiClient(const ClusterAccess& access) : pool_(std::make_unique<Pool>(access)) {
  static std::once_flag filled;
  std::call_once(filled, FillLocaleCache);
}

ApiClient::~ApiClient() = default;

ApiReply ApiClient::Call(const ApiRequest& request, Deadline deadline) {
  try {
    constexpr int kMaxTries = 10;
    for (int tries = 1;; ++tries) {
      ApiReply reply = pool_->Call(request, deadline);
      if (reply.date) server_offset_ = reply.date->time_since_epoch() - Clock::now().time_since_epoch();
      const bool asks_to_wait = reply.status == 429 && reply.retry_after.count() >= 0;
      if (!asks_to_wait || tries == kMaxTries || reply.retry_after >= Until(deadline)) return reply;
      std::this_thread::sleep_for(reply.retry_after);
    }
  } catch (const InputError& error) {
    return {.error = error.what()};
  }
}

bool ApiClient::Watch(const std::string& path, Deadline deadline, const std::stop_token& stop,
                      const std::function<bool(const Json&)>& on_event) try {
  return pool_->Watch(path, deadline, stop, on_event);
} catch (const InputError&) {
  return false;
}

std::optional<Time> ApiClient::ServerTime() const {
  const Clock::duration offset = server_offset_;
  if (offset == Clock::duration::zero()) return std::nullopt;
  return Time(std::chrono::floor<std::chrono::seconds>(Clock::now().time_since_epoch() + offset));
}

std::string UrlEncoded(std::string_view text) { return httplib::encode_uri_component(std::string(text)); }

}  // namespace stateguard
