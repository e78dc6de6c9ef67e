#pragma once

#include <span>
#include <string_view>

namespace stateguard {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

// Every pack.yaml and cases.yaml of this folder. cmake/Embed.cmake writes the definition.
std::span<const EmbeddedFile> EmbeddedFiles();

}  // namespace stateguard
