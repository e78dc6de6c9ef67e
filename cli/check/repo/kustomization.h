#pragma once

#include <optional>
#include <string>

#include "cli/check/repo/tree.h"

namespace stateguard {

// What a kustomization file refers to. Rendering is left to kustomize.

// The one in that folder.
std::optional<std::string> KustomizationIn(const Tree& tree, const std::string& folder);
bool IsKustomizationFile(std::string_view path);

// The files, and the folders of other kustomizations or of charts, that it names and the tree has.
RepoPaths ReferencesOf(const Tree& tree, const std::string& folder, const Json& kustomization);

struct Confined {
  Json kustomization;
  bool lacks_something = false;  // A plugin, or something to be fetched, was taken out.
  bool needs_helm = false;
};
// Without what would run a plugin, read outside the repository or, unless allowed, fetch. Empty if that cannot be.
std::optional<Confined> Confine(const Tree& tree, const std::string& folder, Json kustomization, bool may_fetch);

}  // namespace stateguard
