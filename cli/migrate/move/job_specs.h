#pragma once

#include "cli/migrate/move/migration.h"

namespace stateguard {

// Returns the pod spec that all Jobs start from. `model` is a pod or a workload that mounts the data, or null. The Jobs
// run as its user if it may not run as root. Otherwise they run as root, which can keep every owner.
Json JobPodLike(const Json& model, const std::string& image);
// Returns such a pod spec for the restricted Pod Security level.
Json RestrictedJobPod(Json pod);
inline bool RunsAsRoot(const Json& job_pod) { return At(job_pod, "securityContext", "runAsUser") == 0; }

enum class Task : uint8_t { kMeasure, kCopy, kVerify };
inline constexpr std::array kTasks = {Task::kMeasure, Task::kCopy, Task::kVerify};

Json JobFor(const Migration& migration, const Move& move, Task task);
// Returns the temporary PVC, through which the new PV is provisioned and filled.
Json CopyClaimOf(const Migration& migration, const Move& move);

}  // namespace stateguard
