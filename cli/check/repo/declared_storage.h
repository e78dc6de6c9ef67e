#pragma once

#include <vector>

#include "cli/check/repo/tree.h"

namespace stateguard {

// Returns the StorageClasses and PVs that are written anywhere in the repository. The new side wins. A name that one
// side defines in two ways, as for two clusters, is left out.
std::vector<Json> DeclaredStorage(const Tree& before, const Tree& after);

}  // namespace stateguard
