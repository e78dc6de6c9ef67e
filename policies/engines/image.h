#pragma once

#include <string>
#include <vector>

#include "policies/engines/engine.h"

namespace stateguard {

// A reference such as mirror.example.com:5000/library/postgres:16@sha256:... It points into that text.
struct Image {
  explicit Image(std::string_view reference);

  // Returns the last part of the repository, such as "postgres".
  [[nodiscard]] std::string_view name() const { return repository.substr(repository.rfind('/') + 1); }
  // Reports whether the last parts of the repository match the glob, whatever registry or mirror comes before them.
  [[nodiscard]] bool IsFrom(std::string_view glob) const;

  std::string_view repository;
  std::string_view tag;
};

// Splits a name at dashes, underscores and dots, and returns the pieces in lower case.
std::vector<std::string> WordsOfName(std::string_view name);

// Returns the engine's version in a tag, or nothing if the tag has no version that the engine can have.
std::optional<VersionRange> VersionInTag(const Engine& engine, const Layout& layout, std::string_view tag);

// Returns the engine's first layout that matches the image, or null if the image is not one of the engine's.
const Layout* LayoutOf(const Engine& engine, const Image& image);

// Returns the version in a field that holds either a version or an image reference.
std::optional<VersionRange> VersionInField(const Engine& engine, std::string_view text);

}  // namespace stateguard
