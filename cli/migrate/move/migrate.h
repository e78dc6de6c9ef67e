#pragma once

#include "cli/migrate/plan/runner.h"

namespace stateguard {

// Moves the data of a workload or a PVC to other PVs, or binds its PVs under other names.
struct MigrateCommand {
  PlanOptions options;
  std::string target;
  std::string storage_class;
  std::string size;
  std::string rename;
  std::string claim_template;  // This names a StatefulSet's volumeClaimTemplate, or a Deployment's volume.
  std::string image;
  bool abort = false;
};
int Run(const MigrateCommand& command);

}  // namespace stateguard
