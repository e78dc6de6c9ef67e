#pragma once

#include <string>
#include <vector>

#include "policies/load/settings.h"
#include "server/kube/cluster.h"

namespace stateguard {

// `status` sends a dry run of this harmless StatefulSet through the API server. Each phase of the webhook answers with
// a warning that shows that it was reached, and how it is set up.

Json ProbeObject();
bool IsProbe(const Edit& edit);
std::string AnswerToProbe(std::string_view phase, const Settings& settings, Time certificate_expiry,
                          std::string_view callers, std::vector<std::string> problems);

// Returns a map from each phase to its `version`, `defaultMode`, `holdRestarts`, `trash`, `trashSeconds`,
// `certificateExpires`, `callers` and `problems`.
Json ReadProbeAnswers(const std::vector<std::string>& warnings);

// Asks the webhook for the current `keepFor`, through a dry run on a PV in the trash. Returns zero if the webhook does
// not answer. Throws std::runtime_error if the API server fails.
std::chrono::seconds AskForKeepFor(Cluster& cluster, const Json& kept_volume);

}  // namespace stateguard
