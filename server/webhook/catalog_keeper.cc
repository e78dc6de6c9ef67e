#include "server/webhook/catalog_keeper.h"

#include <fstream>

#include "server/runtime/log.h"

namespace stateguard {
namespace {

std::vector<std::filesystem::path> FilesOf(const CatalogSources& sources) {
  std::vector<std::filesystem::path> files = sources.policies;
  files.push_back(sources.config);
  return files;
}

void SaveCatalogFiles(const CatalogFiles& files, const std::filesystem::path& path) {
  Json saved = Json::object();
  if (files.settings) saved["settings"] = {{"name", files.settings->name}, {"text", files.settings->text}};
  for (const auto& [name, text] : files.packs) saved["packs"].push_back({{"name", name}, {"text", text}});
  const std::filesystem::path draft = path.string() + ".new";
  std::error_code error;
  if ((std::ofstream(draft) << Dump(saved)).flush()) {
    std::filesystem::rename(draft, path, error);
    if (!error) return;
  }
  LogError("cannot save the last good settings and packs", {{"file", path.string()}});
}

CatalogFiles ReadSavedCatalogFiles(const std::filesystem::path& path) {
  const auto text_of = [](const Json& file) {
    return NamedText{std::string(Text(At(file, "name"))), std::string(Text(At(file, "text")))};
  };
  const std::vector<Document> documents = ReadDocuments(ReadFile(path), path.string());
  if (documents.size() != 1) FailAt(path.string(), 1, "this is not what the server has saved");
  const Json& saved = documents.front().value;
  CatalogFiles files;
  if (saved.contains("settings")) files.settings = text_of(saved["settings"]);
  for (const Json& pack : Items(At(saved, "packs"))) files.packs.push_back(text_of(pack));
  return files;
}

}  // namespace

CatalogKeeper::CatalogKeeper(CatalogSources sources, std::filesystem::path last_good, Metrics& metrics)
    : sources_(std::move(sources)),
      last_good_(std::move(last_good)),
      files_("policies", FilesOf(sources_), [this] { LoadFiles(); }, metrics, [this] { return LoadLastGood(); }) {}

void CatalogKeeper::Use(const CatalogFiles& files) {
  const bool has_settings = files.settings && !ReadDocuments(files.settings->text, files.settings->name).empty();
  // An empty file would bring back the defaults, which could turn `audit` into `enforce`.
  if (had_settings_ && !has_settings)
    FailAt(sources_.config.string(), 1, "the file has become empty; for the defaults, write {}");
  const auto catalog = LoadCatalog(files);
  had_settings_ = has_settings;
  catalog_.Set(catalog);
  for (const std::string& problem : catalog->settings().unknown_names)
    LogError("a setting has no effect", {{"error", problem}});
}

void CatalogKeeper::LoadFiles() {
  const CatalogFiles files = ReadCatalogFiles(sources_);
  Use(files);
  if (!last_good_.empty()) SaveCatalogFiles(files, last_good_);
}

bool CatalogKeeper::LoadLastGood() {
  if (last_good_.empty() || !std::filesystem::exists(last_good_)) return false;
  Use(ReadSavedCatalogFiles(last_good_));
  return true;
}

std::vector<std::string> CatalogKeeper::Problems() const {
  std::vector<std::string> problems = catalog_.Get()->settings().unknown_names;
  if (std::string failure = files_.Failure(); !failure.empty()) problems.insert(problems.begin(), std::move(failure));
  return problems;
}

}  // namespace stateguard
