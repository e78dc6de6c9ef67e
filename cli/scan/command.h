#pragma once

#include "cli/common/command.h"

namespace stateguard {

struct ScanCommand {
  CatalogSources catalog;
  Paths objects;
  ClusterChoice cluster;
  bool all_namespaces = false;
  bool filesystems = false;
  bool publish = false;
  bool exit_zero = false;
  std::string output = "text";
};
int Run(const ScanCommand& command);

}  // namespace stateguard
