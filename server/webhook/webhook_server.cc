#include "server/webhook/webhook_server.h"

#include "policies/load/registration.h"
#include "policies/values/error.h"
#include "server/runtime/log.h"
#include "server/trash/census.h"

namespace stateguard {
namespace {

std::optional<ConfigurationOwner> OwnerOf(const ServerOptions& options, Cluster* cluster) {
  if (options.owner_namespace.empty()) return std::nullopt;
  if (cluster == nullptr) throw InputError("--owner-namespace needs a cluster: give --kubeconfig, or run in a pod");
  return ConfigurationOwner(cluster->client(), options.owner_namespace,
                            {std::string(kValidatingName), std::string(kMutatingName)});
}

}  // namespace

WebhookServer::WebhookServer(const ServerOptions& options)
    : cluster_(options.cluster ? std::make_unique<Cluster>(*options.cluster) : nullptr),
      catalog_(options.catalog, options.last_good, metrics_),
      certificates_(options.certificates, cluster_ ? &cluster_->client() : nullptr, metrics_),
      events_(cluster_ ? std::make_unique<EventWriter>(cluster_->client(), metrics_) : nullptr),
      recorder_(cluster_ ? std::make_unique<Recorder>(*cluster_, metrics_, options.own_namespace) : nullptr),
      follower_(cluster_ ? std::make_unique<Follower>(catalog_.catalog(), *cluster_, *events_, metrics_, *recorder_)
                         : nullptr),
      owner_(OwnerOf(options, cluster_.get())),
      admission_(
          catalog_.catalog(), cluster_.get(), events_.get(), recorder_.get(), metrics_, [this] { return Problems(); },
          options.own_namespace, !options.certificates.client_ca_file.empty()),
      https_(options.listen, Routes(!options.certificates.client_ca_file.empty()), &certificates_.tls(),
             options.limits),
      file_watch_([this, pause = options.file_poll] {
        catalog_.Poll();
        certificates_.PollFiles();
        return pause;
      }),
      certificate_watch_([this, pause = options.certificate_poll] {
        if (owner_) owner_->Reconcile();
        return certificates_.Reconcile() ? pause : pause / 10;
      }),
      trash_watch_([this] { return WatchTrash(); }) {
  if (options.metrics_listen.empty()) return;
  const Route metrics{Route::Method::kGet, "/metrics", [this](const HttpRequest& /*request*/) {
                        return HttpResponse{200, metrics_.Render(), "text/plain; version=0.0.4; charset=utf-8"};
                      }};
  metrics_http_.emplace(options.metrics_listen, WithProbes({metrics}), nullptr,
                        HttpLimits{.body_bytes = 0, .connections = 256});
}

std::chrono::milliseconds WebhookServer::WatchTrash() {
  std::chrono::seconds pause(60);
  try {
    const auto trash = catalog_.catalog().Get()->settings().trash;
    TrashCensus census;
    if (cluster_ && trash) {
      TrashClient client(*cluster_, Clock::now() + std::chrono::seconds(15));
      census = CountTrash(client, trash->keep_for);
      for (Event& event : EventsForWaitingClaims(client, census.local_volumes)) events_->Post(std::move(event));
    }
    metrics_.SetTrash(census.volumes, census.bytes, census.overdue);
    // Somebody may be watching a PVC that waits for one of these local PVs, so the next count comes sooner.
    if (!census.local_volumes.empty()) pause = std::chrono::seconds(10);
  } catch (const std::exception& error) {
    LogError("cannot count the trash", {{"error", error.what()}});
  }
  return pause;
}

std::vector<std::string> WebhookServer::Problems() const {
  std::vector<std::string> problems = catalog_.Problems();
  if (std::string failure = certificates_.ReloadFailure(); !failure.empty()) problems.push_back(std::move(failure));
  return problems;
}

void WebhookServer::Drain() {
  draining_ = true;
  https_.Drain();
}

std::vector<Route> WebhookServer::WithProbes(std::vector<Route> routes) {
  routes.push_back(
      {Route::Method::kGet, "/healthz", [](const HttpRequest& /*request*/) { return HttpResponse{200, "ok\n"}; }});
  routes.push_back({Route::Method::kGet, "/readyz", [this](const HttpRequest& /*request*/) {
                      if (draining_) return HttpResponse{503, "draining\n"};
                      return certificates_.ready() ? HttpResponse{200, "ok\n"}
                                                   : HttpResponse{503, "no trusted certificate yet\n"};
                    }});
  return routes;
}

std::vector<Route> WebhookServer::Routes(bool needs_verified_client) {
  const auto review = [&](const char* path, const std::vector<Phase>& phases) {
    return Route{Route::Method::kPost, path,
                 [this, phases](const HttpRequest& request) { return admission_.Handle(phases, request); },
                 needs_verified_client, [this](int status) { metrics_.CountBadRequest(status); }};
  };
  // Routes are tried in order, so the busiest comes first.
  return WithProbes({review("/admit", {Phase::kMutate, Phase::kValidate}), review("/validate", {Phase::kValidate}),
                     review("/mutate", {Phase::kMutate})});
}

}  // namespace stateguard
