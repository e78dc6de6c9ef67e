#pragma once

#include "cli/check/repo/tree.h"

namespace stateguard {

// Argo CD edits a folder's kustomization before it builds it (util/kustomize/kustomize.go, Build). This makes the same
// edits. `options` is the `kustomize` of an Application's source.
Json WithArgoOptions(Json kustomization, const Json& options);

// If `object` is an Application, this removes the options of those of its sources that apply one of `folders`.
void DropArgoOptions(Json& object, const RepoPaths& folders);

}  // namespace stateguard
