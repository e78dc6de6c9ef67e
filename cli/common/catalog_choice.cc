#include "cli/common/catalog_choice.h"

#include <iostream>

#include "cli/common/installation.h"
#include "policies/values/text.h"

namespace stateguard {

ChosenCatalog ChooseCatalog(const CatalogSources& sources, Cluster* cluster, std::chrono::seconds patience) {
  CatalogFiles files = ReadCatalogFiles(sources);
  const bool needs_cluster = cluster != nullptr && (sources.config.empty() || sources.policies.empty());
  Installation installed = needs_cluster ? ReadInstallation(*cluster, Clock::now() + patience) : Installation();
  if (sources.config.empty()) files.settings = std::move(installed.files.settings);
  if (sources.policies.empty()) files.packs = std::move(installed.files.packs);
  const auto catalog = LoadCatalog(files, sources);
  if (!installed.unread.empty())
    std::cerr << "stateguard: the built-in ones stand in for " << Printable(installed.unread) << "\n";
  for (const std::string& problem : catalog->settings().unknown_names) std::cerr << "stateguard: " << problem << "\n";
  return {catalog, files.settings || installed.is_registered, installed.unread};
}

}  // namespace stateguard
