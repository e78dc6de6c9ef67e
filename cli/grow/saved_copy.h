#pragma once

#include <string>

#include "cli/grow/grow_client.h"

namespace stateguard {

// The StatefulSet is kept in a ConfigMap while it does not exist. Many people may write a ConfigMap, so what is read
// from it is untrusted until copy_checks.h has passed it.

std::string CopyName(const GrowRequest& request);
// Null if the ConfigMap holds no JSON.
Json CopyIn(const Json& config_map);
// A SHA-256 of all that is restored from a copy. A change of the replica counts in its status leaves it the same.
std::string SealOf(const Json& copy);
// What a create may carry.
Json WithoutServerFields(Json object);

void SaveCopy(const GrowClient& client, const Json& statefulset);
void DeleteCopy(const GrowClient& client);

}  // namespace stateguard
