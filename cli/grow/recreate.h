#pragma once

#include "cli/grow/grow_client.h"

namespace stateguard {

// The steps that replace a StatefulSet around its running pods. Each reads what it needs from the cluster.

// The StatefulSet with the new size in its template.
Json Grown(Json statefulset, const GrowRequest& request);

// Throws if admission would refuse one of the steps, or would change the StatefulSet so that its pods restart.
void DryRunRecreate(const GrowClient& client, const Json& live);
// Saves a copy, holds the PVCs, and deletes the StatefulSet with that uid but nothing that it owns. Returns the copy,
// which is of the very version that was deleted.
Json OrphanStatefulSet(const GrowClient& client, std::string_view uid, const StorageFacts& facts);
void AwaitDeletion(const GrowClient& client, std::string_view uid);
// Throws if somebody else was first.
void CreateStatefulSet(const GrowClient& client, const Json& copy);
// A create takes every field for its sender, and Helm or a server-side apply would then meet conflicts.
void RestoreFieldOwners(const GrowClient& client, const Json& copy);

}  // namespace stateguard
