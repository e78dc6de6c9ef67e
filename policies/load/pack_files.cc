#include "policies/load/pack_files.h"

#include <map>
#include <set>

#include "policies/document/files.h"
#include "policies/document/preparsed.h"
#include "policies/load/extends.h"
#include "policies/packs/embedded.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void AddPackDocuments(std::string_view bytes, const std::string& file, PackFiles& files) {
  static constexpr std::array<std::string_view, 2> kKinds = {"PolicyPack", "PolicyCases"};
  std::vector<Document> documents = ReadDocuments(bytes, file);
  // An empty file is an error, since it is most often one that a failed command has just overwritten.
  if (documents.empty()) FailAt(file, 1, "the file is empty; it must hold a PolicyPack or PolicyCases");
  for (Document& document : documents) {
    const bool is_cases = Config(document)["kind"].Choice(kKinds) == 1;
    (is_cases ? files.cases : files.packs).push_back(std::move(document));
  }
}

// A pack without policies is still useful if it identifies the operator's objects, or says when to hold its restarts.
bool DoesNothing(const Pack& pack) {
  return pack.policies.empty() && !pack.engines && !pack.never_held && pack.hold_released_when.empty() &&
         std::ranges::all_of(pack.matches, [](const Match& match) { return match.name_label.empty(); });
}

void CheckEngineNames(const Packs& packs) {
  const auto table = EnginesOf(packs);
  for (const auto& pack : packs) {
    for (const Policy& policy : pack->policies) {
      for (const std::string& name : policy.own_uses.engines) {
        if (table->Find(name) != nullptr) continue;
        std::vector<std::string_view> accepted;
        for (const Engine& engine : table->engines()) accepted.emplace_back(engine.name);
        throw InputError(Concat(policy.where, ": unknown engine '", name, "'; accepted: ", Join(accepted, ", ")));
      }
    }
  }
}

}  // namespace

PackFiles ParsePackFiles(const std::vector<NamedText>& texts) {
  PackFiles files;
  for (const auto& [name, text] : texts) AddPackDocuments(text, name, files);
  return files;
}

PackFiles ReadPackFiles(const std::vector<std::filesystem::path>& paths) {
  return ParsePackFiles(ReadDocumentFiles(paths));
}

PackFiles BuiltInPackFiles(bool with_cases) {
  PackFiles files;
  for (const EmbeddedFile& file : EmbeddedFiles()) {
    const std::string name(file.name);
    if (file.is_pack) {
      std::ranges::move(ReadPreparsed(file.text, name), std::back_inserter(files.packs));
    } else if (with_cases) {
      AddPackDocuments(file.text, name, files);
    }
  }
  return files;
}

bool IsAbstract(const Document& pack) { return Config(pack)["metadata"]["abstract"].BoolOr(false); }

Document WrittenOut(Document pack, const std::vector<Document>& own) {
  return WithInherited(std::move(pack), [&](const Document& heir, std::string_view name) -> std::optional<Document> {
    // A pack that takes the place of a built-in one may extend it.
    for (const Document& other : own) {
      if (NameOf(other.value) == name && name != NameOf(heir.value)) return other;
    }
    for (const EmbeddedFile& file : EmbeddedFiles()) {
      if (file.is_pack && file.name.ends_with(Concat("/", name, "/pack.yaml")))
        return ReadPreparsed(file.text, std::string(file.name)).front();
    }
    return std::nullopt;
  });
}

Packs LoadPacks(const std::vector<Document>& own) {
  std::map<std::string, std::shared_ptr<const Pack>> by_name;
  // The packs are read one at a time, since all their documents together would take a fifth of the server's memory.
  for (const EmbeddedFile& file : EmbeddedFiles()) {
    if (!file.is_pack) continue;
    for (Document& document : ReadPreparsed(file.text, std::string(file.name))) {
      if (IsAbstract(document)) continue;
      const auto pack = std::make_shared<Pack>(LoadPack(WrittenOut(std::move(document), {})));
      pack->built_in = pack->has_built_in_name = true;
      by_name.emplace(pack->name, pack);
    }
  }
  std::set<std::string_view> own_names;
  for (const Document& document : own) {
    if (!own_names.insert(NameOf(document.value)).second)
      Config(document)["metadata"].Fail(Concat("there are two packs named ", NameOf(document.value)));
    if (IsAbstract(document)) continue;
    const auto pack = std::make_shared<Pack>(LoadPack(WrittenOut(document, own)));
    pack->has_built_in_name = by_name.contains(pack->name);
    if (DoesNothing(*pack) && !pack->has_built_in_name)
      Config(document).Fail("the pack is empty; it needs 'volumes' or 'policies'");
    by_name[pack->name] = pack;
  }
  Packs packs;
  packs.reserve(by_name.size());
  for (auto& [name, pack] : by_name) packs.push_back(std::move(pack));
  CheckEngineNames(packs);
  return packs;
}

}  // namespace stateguard
