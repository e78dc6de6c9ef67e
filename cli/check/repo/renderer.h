#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/check/repo/chart_cache.h"
#include "cli/check/repo/render_targets.h"
#include "policies/model/helm_release.h"

namespace stateguard {

struct RenderOptions {
  std::vector<std::filesystem::path> chart_folders{};
  std::shared_ptr<ChartCache> chart_cache{};
  bool may_fetch = false;
  std::chrono::seconds time_limit = std::chrono::minutes(1);
};

struct Rendering {
  std::vector<Document> documents{};  // These documents have no file name.
  std::string error{};
  // A plugin, or something that would be fetched, was left out. An error may be the result of that.
  bool is_partial = false;
  std::string missing{};                // This sentence says why a chart could not be fetched.
  std::filesystem::path named_chart{};  // This is set if the chart is one of `chart_folders`.
};

// Says how to get what a partial rendering lacks.
std::string AdviceToFetch(const Rendering& rendering);

// These functions run the real kustomize (or kubectl) and helm on a copy of the files, and may be called from many
// threads. They throw InputError if the tool is missing or runs out of time.

Rendering RenderWhole(const Tree& tree, const RenderTarget& target, const RenderOptions& options);

// Returns nothing if the release's chart is neither in the repository nor in one of `options.chart_folders`,
// and is not to be fetched.
std::optional<Rendering> RenderRelease(const Tree& tree, const HelmRelease& release, const Json& values,
                                       const RenderOptions& options);

// Substitutes Flux's ${NAME}, ${NAME:=DEFAULT} and ${NAME:-DEFAULT}, as far as `post_build` itself has the values.
std::string Substitute(std::string_view text, const Json& post_build);

}  // namespace stateguard
