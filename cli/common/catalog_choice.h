#pragma once

#include <memory>
#include <string>

#include "policies/load/catalog_files.h"
#include "server/kube/cluster.h"

namespace stateguard {

struct ChosenCatalog {
  std::shared_ptr<const Catalog> catalog;
  // This is false if the settings are only the defaults, as for a cluster without stateguard.
  bool has_settings = false;
  std::string unread{};  // This is copied from Installation::unread.
};

// Loads the files of `--config` and `--policies`. For either that is not given, it uses what the server in `cluster`
// runs with. `cluster` may be null. Anything that cannot be read or has no effect is reported on standard error. Throws
// InputError.
ChosenCatalog ChooseCatalog(const CatalogSources& sources, Cluster* cluster,
                            std::chrono::seconds patience = std::chrono::minutes(1));

}  // namespace stateguard
