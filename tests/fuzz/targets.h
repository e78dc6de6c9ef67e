#pragma once

#include <map>
#include <stdexcept>
#include <string_view>

#include "policies/load/catalog.h"

namespace stateguard {

// Each takes any bytes, and throws std::logic_error if a property does not hold. The unit tests replay
// inputs/NAME/ through them.
using FuzzTarget = void (*)(std::string_view);
const std::map<std::string_view, FuzzTarget>& FuzzTargets();

inline void Insist(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

const Catalog& FuzzedCatalog();
// Returns no documents if the bytes cannot be read, since the target `manifest` covers those.
std::vector<Document> DocumentsIn(std::string_view bytes);

// The first document maps paths to files, and the second gives the files that a change rewrites or removes.
void FuzzRepository(std::string_view bytes);
// The first two documents are an object before and after an edit. The others are in the cluster, Changes included.
void FuzzHistory(std::string_view bytes);
// The first document is read as each of the formats that stateguard stores in an annotation or a ConfigMap.
void FuzzStored(std::string_view bytes);

}  // namespace stateguard
