#pragma once

#include "cli/check/comparison.h"
#include "cli/check/repo/git.h"

namespace stateguard {

// The two ways in which `check` gets its sides. Both throw InputError.

// --old and --new, or --live.
Outcome CheckFiles(const CheckCommand& command, CheckSetup& setup);

// --git. The commits' trailers are added to what the command allows.
Outcome CheckRepository(CheckCommand& command, const Repository& repository, CheckSetup& setup);

}  // namespace stateguard
