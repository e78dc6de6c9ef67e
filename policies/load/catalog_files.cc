#include "policies/load/catalog_files.h"

#include "policies/document/files.h"
#include "policies/values/error.h"

namespace stateguard {

CatalogFiles ReadCatalogFiles(const CatalogSources& sources) {
  CatalogFiles files{.packs = ReadDocumentFiles(sources.policies)};
  if (!sources.config.empty()) files.settings = {sources.config.string(), ReadFile(sources.config)};
  return files;
}

std::shared_ptr<const Catalog> LoadCatalog(const CatalogFiles& files, const CatalogSources& options) {
  Packs packs = LoadPacks(ParsePackFiles(files.packs).packs);
  Settings settings;
  if (files.settings) {
    const auto documents = ReadDocuments(files.settings->text, files.settings->name);
    if (documents.size() > 1) Config(documents[1]).Fail("the settings must be one document");
    if (!documents.empty()) settings = LoadSettings(Config(documents.front()), packs);
  }
  settings.forced_mode = options.forced_mode;
  return std::make_shared<const Catalog>(std::move(packs), std::move(settings), options.guards_any_custom_resource);
}

void RefuseUnknownNames(const Settings& settings) {
  if (!settings.unknown_names.empty()) throw InputError(settings.unknown_names.front());
}

}  // namespace stateguard
