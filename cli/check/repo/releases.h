#pragma once

#include "cli/check/repo/overlays.h"

namespace stateguard {

// Replaces each changed Helm release of a overlay with what its chart renders. Where that cannot be had on both sides,
// the release stays, with all its values in it. Returns the errors that the change has brought.
std::vector<std::string> ExpandReleases(const Tree& before, const Tree& after, Overlay& overlay,
                                        const RenderOptions& options);

// A file of values as an object, so that it can be judged by its shape.
Document ValuesObject(const std::string& path, const RepoFile& file);
// The same for the charts that a kustomization would have to fetch.
std::vector<Document> ValuesOfKustomization(const Tree& tree, const std::string& path);

}  // namespace stateguard
