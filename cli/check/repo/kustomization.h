#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/check/repo/chart_sources.h"
#include "cli/check/repo/tree.h"

namespace stateguard {

// These functions find what a kustomization file refers to. Rendering is left to kustomize.

// Returns the path of the folder's kustomization file, if it has one.
std::optional<std::string> KustomizationIn(const Tree& tree, const std::string& folder);
bool IsKustomizationFile(std::string_view path);

// Returns the files that the kustomization names and the tree has, and the folders of the kustomizations and charts
// that it names.
RepoPaths ReferencesOf(const Tree& tree, const std::string& folder, const Json& kustomization);

// Reports whether the nearest kustomization could have listed a file or folder that it does not list. That is so if
// the file lies beside it, or if a comment names the path.
bool IsParked(const Tree& tree, const std::string& path);

struct Confined {
  Json kustomization;
  bool lacks_something = false;  // A plugin, or something that would be fetched, was removed.
  bool needs_helm = false;
};
// Puts a remote chart into a folder of the copy, and reports whether it could.
using ChartFetcher = std::function<bool(const RemoteChart&, const std::string& folder)>;
// Removes from a kustomization whatever would run a plugin, read outside the repository or, unless that is allowed,
// fetch. Returns nothing if that is not possible.
std::optional<Confined> Confine(const Tree& tree, const std::string& folder, Json kustomization, bool may_fetch,
                                const ChartFetcher& fetch);

}  // namespace stateguard
