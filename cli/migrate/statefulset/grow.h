#pragma once

#include "cli/migrate/plan/runner.h"

namespace stateguard {

// Grows a StatefulSet's PVCs, and replaces it around its running pods with the new size in its template.
struct GrowCommand {
  PlanOptions options;
  std::string target;
  std::string size;
  std::string claim_template;  // This may be empty if there is only one template.
};
int Run(const GrowCommand& command);

}  // namespace stateguard
