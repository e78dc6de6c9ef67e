#pragma once

#include "cli/migrate/plan/plan_client.h"
#include "policies/load/catalog.h"

namespace stateguard {

// Returns the StatefulSet that the manifest asks for. It keeps the labels and annotations of `live`, which hold its
// protection and its Helm release, and its count if the manifest has none. `live` may be null.
Json WantedStatefulSet(const Json& live, const Json& manifest);

// Returns the names of the immutable fields that differ.
std::vector<std::string> ChangedImmutableFields(const Json& live, const Json& wanted);

// Throws InputError if the new templates ask for what the PVCs do not have, or would leave data behind.
void CheckTemplatesKeepData(const PlanClient& client, const Json& live, const Json& wanted);

// Prints what the policies say, other than that Kubernetes refuses the edit. Returns false if one of them denies it.
bool PassesPolicies(const PlanClient& client, const Catalog& catalog, const Json& live, const Json& wanted);

}  // namespace stateguard
