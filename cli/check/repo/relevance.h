#pragma once

#include "cli/check/repo/render_targets.h"
#include "policies/load/catalog.h"

namespace stateguard {

// Reports whether a render target is worth rendering. Most changes affect nothing that holds data, and a large target
// takes seconds. Either target may be null.
bool MayAffectData(const Catalog& catalog, const Tree& before, const Tree& after, const RenderTarget* old_target,
                   const RenderTarget* new_target);

}  // namespace stateguard
