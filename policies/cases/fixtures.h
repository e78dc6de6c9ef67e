#pragma once

#include "policies/document/config.h"

namespace stateguard {

// Returns the cases with each `$NAME` replaced by its value under `fixtures`. Throws InputError.
Document WithFixtures(const Document& cases);

// Sets each path of the map `changes` in `object`. A list of maps is applied in order. Throws InputError.
Json WithChanges(Json object, const Config& changes);

}  // namespace stateguard
