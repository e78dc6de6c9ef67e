#include "server/kube/configuration_owner.h"

#include <algorithm>
#include <utility>

#include "policies/values/text.h"
#include "server/runtime/log.h"

namespace stateguard {
namespace {

constexpr std::chrono::seconds kOwnerCallTime(5);

}  // namespace

ConfigurationOwner::ConfigurationOwner(ApiClient& client, std::string ns, const CaBundles::Names& names)
    : client_(&client), ns_(std::move(ns)), paths_(names.Paths()) {}

void ConfigurationOwner::Adopt(const std::string& path, const Json& uid) {
  constexpr std::string_view kOnlyMetadata = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
  const ApiReply stored =
      client_->Call({.path = path, .accept = std::string(kOnlyMetadata)}, Clock::now() + kOwnerCallTime);
  // Deleting the configurations is how stateguard is switched off.
  if (stored.status == 404) return;
  if (!stored.ok()) throw std::runtime_error(Concat("reading ", path, ": ", stored.error));
  if (std::ranges::any_of(Items(At(stored.body, "metadata", "ownerReferences")),
                          [&](const Json& owner) { return At(owner, "uid") == uid; }))
    return;
  const Json owner = {{"apiVersion", "v1"}, {"kind", "Namespace"}, {"name", ns_}, {"uid", uid}};
  const Json patch = {{"metadata", {{"ownerReferences", Json::array({owner})}}}};
  const ApiReply reply =
      client_->Call({"PATCH", path, patch, "application/strategic-merge-patch+json"}, Clock::now() + kOwnerCallTime);
  if (!reply.ok()) throw std::runtime_error(Concat("patching ", path, ": ", reply.error));
}

void ConfigurationOwner::Reconcile() try {
  const ApiReply ns = client_->Call({.path = "/api/v1/namespaces/" + UrlEncoded(ns_)}, Clock::now() + kOwnerCallTime);
  if (!ns.ok()) throw std::runtime_error(Concat("reading namespace ", ns_, ": ", ns.error));
  for (const std::string& path : paths_) Adopt(path, At(ns.body, "metadata", "uid"));
  last_error_.clear();
} catch (const std::exception& error) {
  if (std::exchange(last_error_, error.what()) != error.what())
    LogError("cannot make the namespace own the webhook configurations", {{"error", error.what()}});
}

}  // namespace stateguard
