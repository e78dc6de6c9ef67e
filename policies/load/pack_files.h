#pragma once

#include <filesystem>
#include <vector>

#include "policies/document/files.h"
#include "policies/load/pack.h"

namespace stateguard {

// The documents of some pack folders, sorted by what they are.
struct PackFiles {
  std::vector<Document> packs;
  std::vector<Document> cases;
};

// These throw InputError.
PackFiles ParsePackFiles(const std::vector<NamedText>& texts);
PackFiles ReadPackFiles(const std::vector<std::filesystem::path>& paths);
PackFiles BuiltInPackFiles(bool with_cases);

bool IsAbstract(const Document& pack);
// The pack with all that it inherits from those of `own` or from built-in ones.
Document WrittenOut(Document pack, const std::vector<Document>& own);

// The built-in packs and those of `own`, which replace built-in ones of the same name.
Packs LoadPacks(const std::vector<Document>& own);

}  // namespace stateguard
