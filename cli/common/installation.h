#pragma once

#include <string>

#include "policies/load/catalog_files.h"
#include "server/kube/cluster.h"

namespace stateguard {

// The settings and packs that the server in a cluster runs with.
struct Installation {
  bool is_registered = false;
  CatalogFiles files{};
  // This says why they could not be read. It is empty if they were read, or if stateguard is not installed.
  std::string unread{};
};

// Returns the namespace of the Service that the webhooks call, or "stateguard" if there is none to be seen.
std::string InstalledNamespace(Cluster& cluster);

// Reads the chart's ConfigMaps, in the namespace of the Service that the webhooks call.
Installation ReadInstallation(Cluster& cluster, Deadline deadline);

}  // namespace stateguard
