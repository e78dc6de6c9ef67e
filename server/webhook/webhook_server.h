#pragma once

#include <optional>
#include <string>

#include "server/history/follower.h"
#include "server/https/http_server.h"
#include "server/kube/configuration_owner.h"
#include "server/runtime/repeater.h"
#include "server/webhook/admission.h"
#include "server/webhook/catalog_keeper.h"
#include "server/webhook/certificate_keeper.h"

namespace stateguard {

struct ServerOptions {
  std::string listen = "127.0.0.1:8443";
  std::string metrics_listen{};  // If this is empty, no metrics are served.
  CatalogSources catalog{};
  std::filesystem::path last_good{};  // If set, a copy of the last good catalog files is kept here.
  CertificateOptions certificates{};
  std::string owner_namespace{};  // If set, this namespace owns the webhook configurations.
  std::string own_namespace =
      "stateguard";  // It holds the copies of Secrets, and the Changes of cluster-scoped objects.
  std::optional<ClusterAccess> cluster{};
  HttpLimits limits{};
  std::chrono::milliseconds file_poll = std::chrono::seconds(1);
  std::chrono::milliseconds certificate_poll = std::chrono::seconds(10);
};

// The running webhook: its routes, and the threads that keep its state fresh.
class WebhookServer {
 public:
  // Throws InputError.
  explicit WebhookServer(const ServerOptions& options);

  [[nodiscard]] int port() const { return https_.port(); }
  [[nodiscard]] int metrics_port() const { return metrics_http_ ? metrics_http_->port() : 0; }

  // Makes the readiness probe fail, while reviews are still answered.
  void Drain();

 private:
  std::vector<Route> Routes(bool needs_verified_client);
  std::vector<Route> WithProbes(std::vector<Route> routes);
  [[nodiscard]] std::vector<std::string> Problems() const;
  // Counts the trash, and returns how long to wait before the next count.
  std::chrono::milliseconds WatchTrash();

  Metrics metrics_;
  std::unique_ptr<Cluster> cluster_;
  CatalogKeeper catalog_;
  CertificateKeeper certificates_;
  std::unique_ptr<EventWriter> events_;
  std::unique_ptr<Recorder> recorder_;
  std::unique_ptr<Follower> follower_;
  std::optional<ConfigurationOwner> owner_;
  Admission admission_;
  std::atomic<bool> draining_ = false;
  HttpServer https_;
  std::optional<HttpServer> metrics_http_;
  Repeater file_watch_;
  Repeater certificate_watch_;
  Repeater trash_watch_;
};

}  // namespace stateguard
