#pragma once

#include <chrono>

#include "cli/scan/command.h"

namespace stateguard {

struct HistoryCommand {
  ClusterChoice cluster;
  std::string target;  // This is KIND/NAME, or empty.
  bool all_namespaces = false;
  std::chrono::seconds since{};  // Zero means all that is kept.
  bool denied = false;
  bool failed = false;
  std::string output = "text";
};
int Run(const HistoryCommand& command);

struct ReportCommand {
  ScanCommand scan;
  std::chrono::seconds since = std::chrono::days(7);
  std::string output = "html";
};
int Run(const ReportCommand& command);

}  // namespace stateguard
