#pragma once

#include "cli/check/repo/roots.h"
#include "policies/load/catalog.h"

namespace stateguard {

// Whether a root is worth rendering. Most changes are to things that hold no data, and a large root takes seconds.
// Either root may be null.
bool MayAffectData(const Catalog& catalog, const Tree& before, const Tree& after, const Root* old_root,
                   const Root* new_root);

}  // namespace stateguard
