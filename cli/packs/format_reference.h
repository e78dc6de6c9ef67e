#pragma once

#include <vector>

#include "policies/document/config.h"

namespace stateguard {

// A map that a Key's type can name.
struct Shape {
  std::string_view name;
  const Keys& keys;
};
// In the order of the reference.
std::vector<Shape> Shapes();

// docs/formats.md.
void PrintFormatReference();
void PrintBuiltInReference();

}  // namespace stateguard
