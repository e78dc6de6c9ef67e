#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "policies/load/catalog_files.h"
#include "server/grow/grow.h"
#include "server/repo/renderer.h"
#include "server/trash/purge.h"
#include "server/trash/restore.h"
#include "server/webhook/webhook_server.h"

namespace stateguard {

// Each command returns its exit status, and throws InputError for what main turns into kExitBadInput.
inline constexpr int kExitOk = 0;
inline constexpr int kExitDenied = 1;
inline constexpr int kExitBadInput = 2;

using Paths = std::vector<std::filesystem::path>;

struct ServeCommand {
  ServerOptions server;
  std::filesystem::path kubeconfig;
  int drain_seconds = 5;
};
int Run(ServeCommand command);

struct WebhookConfigCommand {
  CatalogSources catalog;
  std::string url;
  std::filesystem::path ca_file;
  std::string own_namespace = "stateguard";
  std::vector<std::string> protect_groups;
  bool needs = false;
};
int Run(const WebhookConfigCommand& command);

struct CertsCommand {
  std::filesystem::path folder = ".";
  std::vector<std::string> hosts;
  int days = 365;
};
int Run(const CertsCommand& command);

// How the commands find a cluster: as kubectl does.
struct ClusterChoice {
  std::filesystem::path kubeconfig;
  std::string context;
  std::string ns;

  [[nodiscard]] ClusterAccess Access() const;
};

struct CheckCommand {
  CatalogSources catalog;
  Paths old_side;
  Paths new_side;
  Paths objects;
  bool live = false;
  ClusterChoice cluster;
  std::string output = "text";
  std::string mode;
  std::string fail_on = "deny";
  std::vector<std::string> allowed;
  std::vector<std::string> excluded;
  std::string stdin_path = "stdin";

  std::string revision;
  Paths paths;
  RenderOptions render;
};
int Run(CheckCommand command);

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

struct StatusCommand {
  ClusterChoice cluster;
  std::string output = "text";
};
int Run(const StatusCommand& command);

struct GrowCommand {
  CatalogSources catalog;
  ClusterChoice cluster;
  std::string target;
  GrowRequest request;
  bool yes = false;
  bool dry_run = false;
};
int Run(GrowCommand command);

struct TrashListCommand {
  ClusterChoice cluster;
  bool all_namespaces = false;
  std::string output = "text";
};
int Run(const TrashListCommand& command);

struct TrashRestoreCommand {
  ClusterChoice cluster;
  RestoreRequest request;
  bool all = false;
};
int Run(TrashRestoreCommand command);

struct TrashPurgeCommand {
  ClusterChoice cluster;
  PurgeRequest request;
  bool all = false;
  bool yes = false;
  bool dry_run = false;
};
int Run(TrashPurgeCommand command);

struct TrashExpireCommand {
  ClusterChoice cluster;
  std::filesystem::path config;
  bool dry_run = false;
};
int Run(const TrashExpireCommand& command);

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
