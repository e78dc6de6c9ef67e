#pragma once

#include "cli/migrate/move/migration.h"

namespace stateguard {

// A Deployment is stopped by scaling it to zero. A StatefulSet is deleted without its pods, which are then deleted in
// order, because scaling it down may delete its PVCs.

// Throws if admission would refuse to stop or to start a workload.
void DryRunDowntime(const PlanClient& client, const Migration& migration);

enum class WhoseWorkloads : uint8_t { kAsTheyWere, kAnybodys };
// Returns once no pod mounts the PVCs. With kAsTheyWere, it throws if somebody else has changed a workload.
void StopWorkloads(const PlanClient& client, const Migration& migration, WhoseWorkloads whose);
// Throws RollbackNeeded if a workload runs again, or if another pod than a Job's mounts the PVCs.
void CheckStillStopped(const PlanClient& client, const Migration& migration);

// Returns the workloads as they are to be after the migration.
Json::array_t MovedWorkloads(const Migration& migration);
// Starts those that are stopped, and waits until as many pods are ready as were before.
void StartWorkloads(const PlanClient& client, const Json::array_t& workloads);
// Gives the stopped Deployments their field owners back, and deletes what is left of a renamed StatefulSet.
void LeaveStopped(const PlanClient& client, const Migration& migration);

}  // namespace stateguard
