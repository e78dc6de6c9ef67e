#pragma once

#include "cli/check/repo/roots.h"
#include "policies/load/catalog.h"

namespace stateguard {

// Reports whether a render target is worth rendering. Most changes affect nothing that holds data, and a large target
// takes seconds. Either root may be null.
bool MayAffectData(const Catalog& catalog, const Tree& before, const Tree& after, const Root* old_root,
                   const Root* new_root);

}  // namespace stateguard
