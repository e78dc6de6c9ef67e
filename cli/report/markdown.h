#pragma once

#include <string>

#include "cli/report/report.h"

namespace stateguard {

// Returns a comment for a pull request: the totals, and then one folded section for each group of equal findings.
std::string ToMarkdown(const Report& report);

}  // namespace stateguard
