#pragma once

#include <memory>
#include <string>

#include "policies/load/catalog_files.h"
#include "server/kube/cluster.h"

namespace stateguard {

struct ChosenCatalog {
  std::shared_ptr<const Catalog> catalog;
  // Whether its settings are somebody's, and not only the defaults of a cluster without stateguard.
  bool has_settings = false;
  std::string unread{};  // As in an Installation.
};

// The files of `--config` and `--policies`, and in place of each that is not given, what the server in `cluster` runs
// with. `cluster` may be null. What cannot be read or has no effect is told on standard error. Throws InputError.
ChosenCatalog ChooseCatalog(const CatalogSources& sources, Cluster* cluster,
                            std::chrono::seconds patience = std::chrono::minutes(1));

}  // namespace stateguard
