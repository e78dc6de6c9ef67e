#pragma once

#include "cli/grow/grow_client.h"

namespace stateguard {

// These steps replace a StatefulSet around its running pods. Each reads what it needs from the cluster.

// Returns the StatefulSet with the new size in its template.
Json Grown(Json statefulset, const GrowRequest& request);

// Throws if admission would refuse one of the steps, or would change the StatefulSet so that its pods restart.
void DryRunRecreate(const GrowClient& client, const Json& live);
// Saves a copy, holds the PVCs, and deletes the StatefulSet with that uid but nothing that it owns. Returns the copy,
// which is of exactly the version that was deleted.
Json OrphanStatefulSet(const GrowClient& client, std::string_view uid, const StorageFacts& facts);
void AwaitDeletion(const GrowClient& client, std::string_view uid);
// Throws if somebody else has created the StatefulSet first.
void CreateStatefulSet(const GrowClient& client, const Json& copy);
// A create makes its sender the manager of every field, and Helm or a server-side apply would then get conflicts. So
// this puts the old managedFields back.
void RestoreFieldOwners(const GrowClient& client, const Json& copy);

}  // namespace stateguard
