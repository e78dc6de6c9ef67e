#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "policies/load/catalog_files.h"
#include "server/runtime/current.h"
#include "server/runtime/file_reloader.h"

namespace stateguard {

// Keeps the settings and the packs loaded while their files change. Only one thread may call Poll(), and any thread may
// call the rest.
class CatalogKeeper {
 public:
  // Whatever loads is also saved in the file `last_good`, unless that is empty. A restart falls back on it, so a
  // mistake stops only a server that has never run. Throws InputError.
  CatalogKeeper(CatalogSources sources, std::filesystem::path last_good, Metrics& metrics);

  [[nodiscard]] const Current<const Catalog>& catalog() const { return catalog_; }
  // Returns a message for a failed reload, and one for each unknown name in the settings.
  [[nodiscard]] std::vector<std::string> Problems() const;

  void Poll() { files_.Poll(); }

 private:
  void Use(const CatalogFiles& files);
  void LoadFiles();
  bool LoadLastGood();

  CatalogSources sources_;
  std::filesystem::path last_good_;
  bool had_settings_ = false;
  Current<const Catalog> catalog_;
  FileReloader files_;
};

}  // namespace stateguard
