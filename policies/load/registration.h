#pragma once

#include <string>

#include "policies/load/catalog.h"

namespace stateguard {

inline constexpr std::string_view kValidatingName = "stateguard";
// Mutating configurations run in name order. If ours ran earlier, it would mistake what a later one fills in for a
// change.
inline constexpr std::string_view kMutatingName = "zzz-stateguard";

// Returns what the packs need from a cluster: lists of webhook rules, lists of RBAC rules, and `webhooks`, which lack
// only what the settings and the installation fill in. The chart is built from the same document.
Json RegistrationNeeds(const Catalog& catalog);

// Returns the rules of a ClusterRole for those kinds.
Json ReadRules(const std::set<ResourceType>& types, const std::vector<std::string>& verbs);

struct Endpoint {
  std::string url;
  std::string ca_bundle;  // This is in base64.
  std::string own_namespace;
  std::vector<std::string> protect_groups{};  // These replace the wildcard, for a platform that refuses one.
};

// Returns the validating and the mutating configuration.
std::vector<Json> WebhookConfigurations(const Catalog& catalog, const Endpoint& endpoint);

}  // namespace stateguard
