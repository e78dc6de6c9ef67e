#pragma once

#include "policies/document/json.h"

namespace stateguard {

// Argo CD edits a folder's kustomization before it builds it (util/kustomize/kustomize.go, Build). This makes the same
// edits. `options` is the `kustomize` of an Application's source.
Json WithArgoOptions(Json kustomization, const Json& options);

}  // namespace stateguard
