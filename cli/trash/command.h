#pragma once

#include "cli/common/command.h"
#include "cli/trash/purge.h"
#include "cli/trash/restore.h"

namespace stateguard {

struct TrashListCommand {
  ClusterChoice cluster;
  std::string own_namespace;
  bool all_namespaces = false;
  std::string output = "text";
};
int Run(const TrashListCommand& command);

struct TrashRestoreCommand {
  ClusterChoice cluster;
  std::string own_namespace;
  RestoreRequest request;
  bool all = false;
};
int Run(TrashRestoreCommand command);

struct TrashPurgeCommand {
  ClusterChoice cluster;
  std::string own_namespace;
  PurgeRequest request;
  bool all = false;
  bool yes = false;
  bool dry_run = false;
};
int Run(TrashPurgeCommand command);

struct TrashExpireCommand {
  ClusterChoice cluster;
  std::string own_namespace;
  std::filesystem::path config;
  bool dry_run = false;
};
int Run(const TrashExpireCommand& command);

}  // namespace stateguard
