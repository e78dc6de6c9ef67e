#pragma once

#include "cli/common/command.h"

namespace stateguard {

struct StatusCommand {
  ClusterChoice cluster;
  std::string output = "text";
};
int Run(const StatusCommand& command);

}  // namespace stateguard
