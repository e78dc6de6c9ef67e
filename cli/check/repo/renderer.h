#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/check/repo/roots.h"
#include "policies/model/helm_release.h"

namespace stateguard {

struct RenderOptions {
  std::vector<std::filesystem::path> chart_folders{};
  bool may_fetch = false;
  std::chrono::seconds time_limit = std::chrono::minutes(1);
};

struct Rendering {
  std::vector<Document> documents{};  // With no file.
  std::string error{};
  // It went without a plugin, or without something to be fetched. An error may then be ours.
  bool is_partial = false;
};

// These run the real kustomize (or kubectl) and helm on a copy of the files, and may be called from many threads.
// They throw InputError if the tool is missing or runs out of time.

Rendering RenderRoot(const Tree& tree, const Root& root, const RenderOptions& options);

// Empty if its chart is neither in the repository nor in a folder of the options.
std::optional<Rendering> RenderRelease(const Tree& tree, const HelmRelease& release, const Json& values,
                                       const RenderOptions& options);

// Flux's ${NAME}, ${NAME:=DEFAULT} and ${NAME:-DEFAULT}, as far as `post_build` has the values itself.
std::string Substitute(std::string_view text, const Json& post_build);

}  // namespace stateguard
