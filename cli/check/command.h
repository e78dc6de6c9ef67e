#pragma once

#include "cli/check/repo/renderer.h"
#include "cli/common/command.h"

namespace stateguard {

struct CheckCommand {
  CatalogSources catalog;
  Paths old_side;
  Paths new_side;
  Paths objects;
  bool live = false;
  ClusterChoice cluster;
  std::string output = "text";
  std::string mode;
  std::vector<std::string> fail_on;
  std::string link_base;
  std::vector<std::string> allowed;
  std::vector<std::string> excluded;
  std::string stdin_path = "stdin";

  std::string revision;
  Paths paths;
  std::filesystem::path chart_cache;
  RenderOptions render;
};
int Run(CheckCommand command);

}  // namespace stateguard
