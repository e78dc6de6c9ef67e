#pragma once

#include <filesystem>
#include <vector>

#include "policies/document/files.h"
#include "policies/load/pack.h"

namespace stateguard {

// The documents of some pack folders, divided into packs and cases.
struct PackFiles {
  std::vector<Document> packs;
  std::vector<Document> cases;
};

// These functions throw InputError.
PackFiles ParsePackFiles(const std::vector<NamedText>& texts);
PackFiles ReadPackFiles(const std::vector<std::filesystem::path>& paths);
PackFiles BuiltInPackFiles(bool with_cases);

bool IsAbstract(const Document& pack);
// Returns the pack with everything that it inherits, from the packs in `own` or from built-in ones.
Document WrittenOut(Document pack, const std::vector<Document>& own);

// Loads the built-in packs and those in `own`, which replace built-in ones of the same name.
Packs LoadPacks(const std::vector<Document>& own);

}  // namespace stateguard
