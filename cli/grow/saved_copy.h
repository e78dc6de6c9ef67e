#pragma once

#include <string>

#include "cli/grow/grow_client.h"

namespace stateguard {

// While the StatefulSet does not exist, a copy of it is kept in the ConfigMap with this name. Many people may write a
// ConfigMap, so the copy is untrusted until it has passed CheckCopy.

std::string CopyName(const GrowRequest& request);
// Returns null if the ConfigMap holds no JSON.
Json CopyIn(const Json& config_map);
// Returns the seal, a SHA-256 of everything that is restored from a copy. The replica counts in its status do not
// affect it.
std::string SealOf(const Json& copy);
// Removes the fields that the API server sets, which a create must not carry.
Json WithoutServerFields(Json object);

void SaveCopy(const GrowClient& client, const Json& statefulset);
void DeleteCopy(const GrowClient& client);

}  // namespace stateguard
