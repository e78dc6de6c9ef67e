#pragma once

#include "cli/common/command.h"
#include "cli/grow/grow.h"

namespace stateguard {

struct GrowCommand {
  CatalogSources catalog;
  ClusterChoice cluster;
  std::string target;
  GrowRequest request;
  bool yes = false;
  bool dry_run = false;
};
int Run(GrowCommand command);

}  // namespace stateguard
