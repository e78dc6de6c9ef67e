#pragma once

#include "cli/common/command.h"

namespace stateguard {

struct TestCommand {
  Paths paths;
  bool mutate = false;
  bool print_edits = false;
};
int Run(const TestCommand& command);

struct ExplainCommand {
  CatalogSources catalog;
  ClusterChoice cluster;
  bool offline = false;
  std::string subject;
  bool markdown = false;
  bool index = false;
};
int Run(const ExplainCommand& command);

struct SchemaCommand {
  std::string format;
  bool markdown = false;
  bool built_in = false;
};
int Run(const SchemaCommand& command);

}  // namespace stateguard
