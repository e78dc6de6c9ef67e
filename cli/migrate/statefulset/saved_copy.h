#pragma once

#include <string>

#include "cli/migrate/plan/plan_client.h"

namespace stateguard {

// While the StatefulSet does not exist, a copy of it is kept in the ConfigMap with this name. Many people may write a
// ConfigMap, so the copy is untrusted until it has passed CheckCopy.

std::string CopyName(const Target& target);
// Returns null if the ConfigMap holds no JSON.
Json CopyIn(const Json& config_map);
// Returns the seal, a SHA-256 of everything that is restored from a copy. The replica counts in its status do not
// affect it.
std::string SealOf(const Json& copy);

void SaveCopy(const PlanClient& client, const Json& statefulset);
void DeleteCopy(const PlanClient& client);

}  // namespace stateguard
