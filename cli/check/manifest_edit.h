#pragma once

#include "policies/document/document.h"
#include "policies/model/edit.h"
#include "policies/model/finding.h"

namespace stateguard {

// Returns the edit that two manifests stand for. Either may be null. Text with ${...} counts as unchanged, and an old
// manifest that Kubernetes cannot have stored counts as absent.
Edit EditOfManifests(Json old_object, Json new_object);

// Reports whether the field of a finding still holds ${...}.
bool RestsOnUnknownText(const Finding& finding, const Edit& edit);

// Throws InputError for a replica count that the API server would refuse, and that the policies would misread.
void CheckCounts(const Document& document);

}  // namespace stateguard
