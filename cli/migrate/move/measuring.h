#pragma once

#include "cli/migrate/move/migration.h"

namespace stateguard {

// Measures the data of each PVC that can be measured without disturbing a running database. It asks the kubelet, and
// with `may_run_jobs` runs `du` where that has no figure.
void MeasureWhileRunning(const PlanClient& client, Migration& migration, bool may_run_jobs);

// Measures these PVCs, which nothing may be writing to. Throws RollbackNeeded.
void MeasureWithJobs(const PlanClient& client, const Migration& migration, const std::vector<Move*>& moves);

// Returns "" if the data fits on its new PV, or has not been measured.
std::string WhyDataDoesNotFit(const Migration& migration, const Move& move);

}  // namespace stateguard
