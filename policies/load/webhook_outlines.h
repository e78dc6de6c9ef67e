#pragma once

#include <string_view>
#include <vector>

#include "policies/document/json.h"

namespace stateguard {

inline constexpr int kWebhookTimeoutSeconds = 5;

// Returns our webhooks, without what the packs, the settings and the installation fill in. Each has the name of its
// list of `rules`, its test of the mode label under each default mode, and whether it fails closed only while
// `holdsDeletes`. No request matches two webhooks of the same configuration.
Json WebhookOutlines();

// Returns one of the `matchExpressions` of a selector.
Json LabelTest(std::string_view key, bool in, const std::vector<std::string>& values);

}  // namespace stateguard
