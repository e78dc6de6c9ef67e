#pragma once

#include "policies/document/document.h"
#include "policies/model/edit.h"
#include "policies/model/finding.h"

namespace stateguard {

// The edit that two manifests stand for. Either may be null. Text with ${...} counts as unchanged, and an old side that
// Kubernetes cannot have stored as absent.
Edit EditOfManifests(Json old_object, Json new_object);

// Whether the field of a finding still holds such text.
bool RestsOnUnknownText(const Finding& finding, const Edit& edit);

// Throws InputError for a count that the API server would not read, and that the policies would take for another.
void CheckCounts(const Document& document);

}  // namespace stateguard
