#pragma once

#include <vector>

#include "cli/check/repo/overlays.h"

namespace stateguard {

// Puts the old side of each moved object into the overlay that now has it, so that a move is not taken for a delete.
void FollowMoves(std::vector<Overlay>& overlays);

}  // namespace stateguard
