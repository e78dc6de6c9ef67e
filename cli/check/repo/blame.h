#pragma once

#include <string>

#include "cli/check/repo/overlays.h"

namespace stateguard {

struct Spot {
  std::string file;
  int line = 1;
};

// Returns the changed line from which a field of a rendered object most likely comes. For an object that is removed
// (`goes`), it returns the line where the object was written or listed.
Spot Blame(const Tree& before, const Tree& after, const Overlay& overlay, const Json& object, const FieldPath& field,
           bool goes);

}  // namespace stateguard
