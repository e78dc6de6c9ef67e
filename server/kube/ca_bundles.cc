#include "server/kube/ca_bundles.h"

#include "certs/inspect.h"
#include "certs/openssl.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::chrono::seconds kBundleCallTime(5);

std::string BundleOf(const Json& webhook) { return FromBase64(Text(At(webhook, "clientConfig", "caBundle"))); }

}  // namespace

std::vector<std::string> CaBundles::Names::Paths() const {
  constexpr std::string_view kApi = "/apis/admissionregistration.k8s.io/v1/";
  return {Concat(kApi, "validatingwebhookconfigurations/", validating),
          Concat(kApi, "mutatingwebhookconfigurations/", mutating)};
}

CaBundles::CaBundles(ApiClient& client, const Names& names) : client_(&client) {
  for (const std::string& path : names.Paths()) {
    ApiReply reply = client.Call({.path = path}, Clock::now() + kBundleCallTime);
    if (!reply.ok()) throw std::runtime_error(Concat("reading ", path, ": ", reply.error));
    configurations_.emplace_back(path, std::move(reply.body));
  }
}

std::string CaBundles::Common() const {
  std::optional<std::vector<std::string>> common;
  for (const auto& [path, configuration] : configurations_) {
    for (const Json& webhook : Items(At(configuration, "webhooks"))) {
      const auto trusted = SplitBundle(BundleOf(webhook));
      if (!common) common = trusted;
      std::erase_if(*common, [&](const std::string& certificate) { return !Contains(trusted, certificate); });
    }
  }
  return common ? Join(*common, "") : "";
}

std::string CaBundles::All() const {
  std::string all;
  for (const auto& [path, configuration] : configurations_) {
    for (const Json& webhook : Items(At(configuration, "webhooks"))) all += Join(SplitBundle(BundleOf(webhook)), "");
  }
  return all;
}

bool CaBundles::Publish(const std::string& bundle) {
  for (const auto& [path, configuration] : configurations_) {
    Json stale = Json::array();
    for (const Json& webhook : Items(At(configuration, "webhooks"))) {
      // Replicas list the same CAs in different orders, and must not keep overwriting each other because of that.
      if (!std::ranges::is_permutation(SplitBundle(BundleOf(webhook)), SplitBundle(bundle)))
        stale.push_back({{"name", At(webhook, "name")}, {"clientConfig", {{"caBundle", ToBase64(bundle)}}}});
    }
    if (stale.empty()) continue;
    const Json patch = {{"metadata", {{"resourceVersion", At(configuration, "metadata", "resourceVersion")}}},
                        {"webhooks", stale}};
    const ApiReply reply =
        client_->Call({"PATCH", path, patch, "application/strategic-merge-patch+json"}, Clock::now() + kBundleCallTime);
    if (reply.status == 409) return false;
    if (!reply.ok()) throw std::runtime_error(Concat("patching ", path, ": ", reply.error));
  }
  return true;
}

}  // namespace stateguard
