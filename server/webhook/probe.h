#pragma once

#include <string>
#include <vector>

#include "policies/load/settings.h"
#include "server/kube/cluster.h"

namespace stateguard {

// `status` sends the dry run of a harmless StatefulSet through the API server. Each phase of the webhook says in a
// warning that it was reached, and how it is set up.

Json ProbeObject();
bool IsProbe(const Edit& edit);
std::string AnswerToProbe(std::string_view phase, const Settings& settings, Time certificate_expiry,
                          std::vector<std::string> problems);

// By phase: `version`, `defaultMode`, `holdRestarts`, `trash`, `trashSeconds`, `certificateExpires` and `problems`.
Json ReadProbeAnswers(const std::vector<std::string>& warnings);

// Today's `keepFor`, as the webhook answers it to a dry run on a PV in the trash. Zero if it does not answer.
// Throws std::runtime_error if the API server fails.
std::chrono::seconds AskForKeepFor(Cluster& cluster, const Json& kept_volume);

}  // namespace stateguard
