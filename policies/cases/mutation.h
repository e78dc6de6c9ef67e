#pragma once

#include <string>
#include <vector>

#include "policies/load/pack_files.h"

namespace stateguard {

struct MutationReport {
  size_t clauses = 0;
  // This has "FILE:LINE: PATH" for each clause without which all cases still pass.
  std::vector<std::string> untested;
};

// Removes each clause from the packs of `files` in turn and runs the cases, which must pass to begin with. A clause is
// anything that can change a verdict: a condition, a default, a piece of evidence, or an option of a rule. Throws
// InputError.
MutationReport MutatePacks(const PackFiles& files);

}  // namespace stateguard
