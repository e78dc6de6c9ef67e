#pragma once

#include "cli/check/comparison.h"
#include "cli/check/repo/git.h"

namespace stateguard {

// These are the two ways in which `check` gets its old and new side. Both throw InputError.

// Handles --old and --new, or --live.
Outcome CheckFiles(const CheckCommand& command, CheckSetup& setup);

// Handles --git. The commits' trailers are added to what the command allows.
Outcome CheckRepository(CheckCommand& command, const Repository& repository, CheckSetup& setup);

}  // namespace stateguard
