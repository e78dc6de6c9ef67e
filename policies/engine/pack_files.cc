#include "policies/engine/pack_files.h"

#include <map>

#include "policies/core/files.h"
#include "policies/core/text.h"
#include "policies/packs/embedded.h"

namespace stateguard {
namespace {

void AddPackDocuments(std::string_view bytes, const std::string& file, PackFiles& files) {
  static constexpr std::array<std::string_view, 2> kKinds = {"PolicyPack", "PolicyCases"};
  for (Document& document : ReadDocuments(bytes, file)) {
    const bool is_cases = Config(document)["kind"].Choice(kKinds) == 1;
    (is_cases ? files.cases : files.packs).push_back(std::move(document));
  }
}

}  // namespace

PackFiles ReadPackFiles(const std::vector<std::filesystem::path>& paths) {
  PackFiles files;
  for (const auto& path : paths) {
    for (const auto& file : ListDocumentFiles(path)) AddPackDocuments(ReadFile(file), file.string(), files);
  }
  return files;
}

PackFiles BuiltInPackFiles(bool with_cases) {
  PackFiles files;
  for (const EmbeddedFile& file : EmbeddedFiles()) {
    if (with_cases || file.name.ends_with("/pack.yaml")) AddPackDocuments(file.text, std::string(file.name), files);
  }
  return files;
}

std::vector<Pack> LoadPacks(const std::vector<Document>& own) {
  std::map<std::string, Pack> by_name;
  for (const Document& document : own) {
    Pack pack = LoadPack(document);
    const std::string name = pack.name;
    if (!by_name.emplace(name, std::move(pack)).second)
      Config(document)["metadata"].Fail(Concat("there are two packs named ", name));
  }
  for (const Document& document : BuiltInPackFiles(false).packs) {
    by_name.try_emplace(std::string(NameOf(document.value)), LoadPack(document));
  }
  std::vector<Pack> packs;
  packs.reserve(by_name.size());
  for (auto& [name, pack] : by_name) packs.push_back(std::move(pack));
  return packs;
}

}  // namespace stateguard
