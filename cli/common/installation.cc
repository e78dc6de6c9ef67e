#include "cli/common/installation.h"

#include "policies/load/registration.h"
#include "policies/values/text.h"
#include "server/kube/ca_bundles.h"

namespace stateguard {

namespace {

std::string RegistrationPath() {
  return CaBundles::Names{std::string(kValidatingName), std::string(kMutatingName)}.Paths().front();
}

std::string_view NamespaceOfService(const Json& registration) {
  const auto& webhooks = Items(At(registration, "webhooks"));
  return webhooks.empty() ? "" : Text(At(webhooks.front(), "clientConfig", "service", "namespace"));
}

}  // namespace

std::string InstalledNamespace(Cluster& cluster) {
  const ApiReply reply = cluster.client().Call({.path = RegistrationPath()}, Clock::now() + std::chrono::minutes(1));
  const auto ns = NamespaceOfService(reply.body);
  return std::string(ns.empty() ? "stateguard" : ns);
}

Installation ReadInstallation(Cluster& cluster, Deadline deadline) {
  Installation found;
  // This returns null for an object that does not exist or cannot be read.
  const auto get = [&](const std::string& path) {
    ApiReply reply = cluster.client().Call({.path = path}, deadline);
    if (!reply.ok() && reply.status != 404) found.unread = "the installed settings and packs: " + reply.error;
    return reply.ok() ? std::move(reply.body) : Json();
  };
  const Json registration = get(RegistrationPath());
  found.is_registered = !Items(At(registration, "webhooks")).empty();
  const auto ns = NamespaceOfService(registration);
  if (ns.empty()) return found;

  const auto files_of = [&](std::string_view name) {
    const Json map = get(Concat("/api/v1/namespaces/", UrlEncoded(ns), "/configmaps/", name));
    std::vector<NamedText> files;
    for (const auto& [key, text] : Members(At(map, "data"))) {
      if (IsYamlOrJson(key) && !key.starts_with('.'))
        files.push_back({Concat("ConfigMap ", ns, "/", name, ", ", key), std::string(Text(text))});
    }
    return files;
  };
  found.files.packs = files_of("stateguard-policies");
  for (NamedText& file : files_of("stateguard")) {
    if (file.name.ends_with(" settings.yaml")) found.files.settings = std::move(file);
  }
  if (!found.unread.empty()) found.files = {};
  return found;
}

}  // namespace stateguard
