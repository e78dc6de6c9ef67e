#pragma once

#include "cli/migrate/plan/runner.h"

namespace stateguard {

// These functions replace a StatefulSet around its running pods. Each reads what it needs from the cluster.

struct Replacement {
  // Returns the new StatefulSet for the live one, with its uid and status. It may throw if that has changed too much.
  std::function<Json(const Json& live)> make;
  std::string what_is_new;
  // If this is set, a mutating webhook that would restart the pods is an error.
  bool keeps_pods = true;
};

// Throws InputError for a StatefulSet that a new one could not take over from.
void CheckReplaceable(const Json& statefulset);
// Throws if admission would refuse one of the steps.
void DryRunReplacement(const PlanClient& client, const Json& live, const Replacement& replacement);
// Returns the StatefulSet as admission would leave it, with its defaults, or null if that cannot be learned.
Json AsAdmitted(const PlanClient& client, const Json& statefulset);

// `client` must outlive these steps.
std::vector<Step> StepsToReplace(const PlanClient& client, const Json& live, const Replacement& replacement);
// Returns the step that releases the PVCs and discards the saved copy of an earlier run, if it has left them.
std::optional<Step> StepToCleanUp(const PlanClient& client, const Json& live, const Json& config_map);

// Deletes exactly this version of the StatefulSet, and nothing that it owns. Returns false on a conflict.
bool TryToOrphan(const PlanClient& client, const Json& statefulset);
void AwaitDeletion(const PlanClient& client, const Json& statefulset);
// Creates the StatefulSet from its saved copy, and cleans up. Throws if somebody else has created it first.
void CreateFromCopy(const PlanClient& client, const Json& copy, bool keeps_pods);
// Throws InputError if there is none.
Json ExistingStatefulSet(const PlanClient& client);

}  // namespace stateguard
