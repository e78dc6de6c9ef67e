#pragma once

#include <map>
#include <string>

#include "cli/check/repo/tree.h"

namespace stateguard {

// Something that is applied as a whole, and so is a overlay of its own.
struct Root {
  enum class Kind : uint8_t { kKustomize, kChart };
  Kind kind = Kind::kKustomize;
  std::string folder{};
  Json flux{};                // The spec of the Flux Kustomization that applies it, if one does.
  std::string values_file{};  // For a chart, beside its defaults.
  RepoPaths files{};          // All that its rendering depends on.
};
using Roots = std::map<std::string, Root>;

struct RootsOfChange {
  Roots before;
  Roots after;
  // Files that are still there, but that the change has taken out of everything that applied them.
  RepoPaths abandoned;
};
RootsOfChange FindRoots(const Tree& before, const Tree& after);

// The kustomization that Flux makes for a root, to stand in a folder at the top of the repository.
Json FluxKustomization(const Tree& tree, const Root& root);

// A chart's own files, and those of the charts that it takes from file:// repositories.
RepoPaths FilesOfChart(const Tree& tree, const std::string& folder);
// By name, the folders of those.
std::map<std::string, std::string> LocalDependencies(const Tree& tree, const std::string& folder);

// What the Helm releases in a file are rendered from.
RepoPaths InputsOfReleases(const Tree& tree, const RepoFile& file);

}  // namespace stateguard
