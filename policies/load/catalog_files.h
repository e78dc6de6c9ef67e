#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "policies/load/catalog.h"
#include "policies/load/pack_files.h"

namespace stateguard {

// Where a catalog comes from: `--config` and `--policies`.
struct CatalogSources {
  std::filesystem::path config{};
  std::vector<std::filesystem::path> policies{};
  bool guards_any_custom_resource = false;
  std::optional<Mode> forced_mode{};
};

// The text of the settings and of the user's own packs, from files or from a cluster.
struct CatalogFiles {
  std::optional<NamedText> settings{};
  std::vector<NamedText> packs{};
};

// These throw InputError.
CatalogFiles ReadCatalogFiles(const CatalogSources& sources);
// `options` gives only what is not in a file.
std::shared_ptr<const Catalog> LoadCatalog(const CatalogFiles& files, const CatalogSources& options = {});
// For a command whose caller can correct the settings at once: an unknown name in them is an error too.
void RefuseUnknownNames(const Settings& settings);

}  // namespace stateguard
