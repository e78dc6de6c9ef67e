#pragma once

#include <vector>

#include "policies/document/config.h"

namespace stateguard {

// A map that a Key's type can name.
struct Shape {
  std::string_view name;
  const Keys& keys;
};
// Returns the shapes in the order of the reference.
std::vector<Shape> Shapes();

// Prints docs/formats.md.
void PrintFormatReference();
void PrintBuiltInReference();

}  // namespace stateguard
