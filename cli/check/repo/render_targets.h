#pragma once

#include <map>
#include <string>

#include "cli/check/repo/tree.h"
#include "policies/model/helm_release.h"

namespace stateguard {

// One source of an Argo CD Application.
struct ArgoSource {
  std::string file{};
  Json application{};
  Json options{};  // This is the source's `kustomize`.
};

// A kustomization or a chart that is applied as a whole, and so gives one overlay.
struct RenderTarget {
  enum class Kind : uint8_t { kKustomize, kChart };
  Kind kind = Kind::kKustomize;
  std::string folder{};
  Json flux{};                // This is the spec of the Flux Kustomization that applies it, if one does.
  std::string values_file{};  // For a chart, this file overrides its default values.
  RepoPaths files{};          // The rendering depends on all of these files.
  ArgoSource argo{};          // This is set only for a folder to which some Application gives options.
};
using RenderTargets = std::map<std::string, RenderTarget>;

struct TargetsOfChange {
  RenderTargets before;
  RenderTargets after;
  // These files still exist, but the change has removed them from everything that applied them.
  RepoPaths abandoned;
  // Before the change, nothing applied these folders, although the repository says what applies their neighbours.
  RepoPaths unlisted;
};
// Finds the render targets of both sides. A folder that loses its Argo CD Application counts as abandoned only if
// `knows_all_sets` is true, because an ApplicationSet that was not expanded may have taken it over.
TargetsOfChange FindRenderTargets(const Tree& before, const Tree& after, bool knows_all_sets);

// Returns the kustomization that Flux generates for a render target. Its paths assume that it is written to a folder at
// the top of the repository.
Json FluxKustomization(const Tree& tree, const RenderTarget& target);

// Returns a chart's own files, and those of the charts that it takes from file:// repositories.
RepoPaths FilesOfChart(const Tree& tree, const std::string& folder);
// Returns the folders of those file:// dependencies, by name.
std::map<std::string, std::string> LocalDependencies(const Tree& tree, const std::string& folder);

// Returns the values files of a release that the tree has, in their order, with globs expanded.
std::vector<std::string> ValuesFilesOf(const Tree& tree, const HelmRelease& release);
// Returns the files that the Helm releases in a file are rendered from.
RepoPaths InputsOfReleases(const Tree& tree, const RepoFile& file);

}  // namespace stateguard
