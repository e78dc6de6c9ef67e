#pragma once

#include "cli/migrate/move/migration.h"

namespace stateguard {

struct JobResult {
  int64_t exit_code = 0;
  std::string log{};  // These are its last lines.
};

// This is called about once a second, with the pod of each Job, or null for one that has none.
using JobWatcher = std::function<void(const std::vector<Json>& pods)>;

// Runs the Jobs side by side, for as long as their pods run, and deletes them. Throws RollbackNeeded if a pod does not
// start or disappears.
std::vector<JobResult> RunJobs(const PlanClient& client, const std::vector<Json>& jobs, const JobWatcher& watcher);
// Returns once the Job and its pods are gone.
void DeleteJob(const PlanClient& client, std::string_view name);

// Returns the API server's refusal of the Job or its pod, or "" if it would admit both.
std::string WhyJobIsRefused(const PlanClient& client, const Json& job);

// Returns the last lines of a pod's log as a string, or the error.
ApiReply LogOf(const PlanClient& client, const Json& pod);

}  // namespace stateguard
