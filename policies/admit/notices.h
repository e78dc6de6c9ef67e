#pragma once

#include <string>
#include <vector>

#include "policies/admit/parents.h"
#include "policies/model/finding.h"

namespace stateguard {

// These functions find typos in stateguard's own labels and annotations, and suggest the nearest valid value.

// Returns warnings for the edit that writes a typo.
Findings NoticeTypos(const Catalog& catalog, const Edit& edit);

// Returns closing lines for a denial that an earlier typo may have caused.
std::vector<std::string> TypoHints(const Catalog& catalog, const Edit& edit, Parents& parents);

}  // namespace stateguard
