#pragma once

#include "cli/check/repo/overlays.h"

namespace stateguard {

// Replaces each changed Helm release of an overlay with what its chart renders. If the chart cannot be rendered on both
// sides, the release object stays, with all its values merged into it. Returns the errors that the change introduced.
std::vector<std::string> ExpandReleases(const Tree& before, const Tree& after, Overlay& overlay,
                                        const RenderOptions& options);

// Wraps a values file in an object, so that the generic checks can judge it.
Document ValuesObject(const std::string& path, const RepoFile& file);
// Does the same for the values of the charts that a kustomization would have to fetch.
std::vector<Document> ValuesOfKustomization(const Tree& tree, const std::string& path);

}  // namespace stateguard
