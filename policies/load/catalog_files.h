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

// These two functions throw InputError.
CatalogFiles ReadCatalogFiles(const CatalogSources& sources);
// Only the parts of `options` that are not file paths are used.
std::shared_ptr<const Catalog> LoadCatalog(const CatalogFiles& files, const CatalogSources& options = {});
// Throws InputError if the settings name an unknown pack or policy. It is for commands whose user can correct the
// settings at once.
void RefuseUnknownNames(const Settings& settings);

}  // namespace stateguard
