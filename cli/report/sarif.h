#pragma once

#include "cli/report/report.h"

namespace stateguard {

// SARIF 2.1.0, as code scanning takes it.
Json ToSarif(const Report& report);

}  // namespace stateguard
