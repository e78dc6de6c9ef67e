#pragma once

#include "cli/common/command.h"
#include "server/webhook/webhook_server.h"

namespace stateguard {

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
  bool crd = false;
};
int Run(const WebhookConfigCommand& command);

struct CertsCommand {
  std::filesystem::path folder = ".";
  std::vector<std::string> hosts;
  int days = 365;
};
int Run(const CertsCommand& command);

}  // namespace stateguard
