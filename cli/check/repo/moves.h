#pragma once

#include <vector>

#include "cli/check/repo/overlays.h"

namespace stateguard {

// A moved object is no delete: puts the old side of each into the overlay that now has it.
void FollowMoves(std::vector<Overlay>& overlays);

}  // namespace stateguard
