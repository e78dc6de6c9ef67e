#pragma once

#include "cli/report/report.h"

namespace stateguard {

// Returns the report as SARIF 2.1.0, which code scanning accepts.
Json ToSarif(const Report& report);

}  // namespace stateguard
