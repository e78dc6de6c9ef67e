#pragma once

#include "policies/document/config.h"

namespace stateguard {

// The cases with each `$NAME` replaced by what their `fixtures` say of it. Throws InputError.
Document WithFixtures(const Document& cases);

// `object` with each path of the map `changes` set, or of each map of a list in turn. Throws InputError.
Json WithChanges(Json object, const Config& changes);

}  // namespace stateguard
