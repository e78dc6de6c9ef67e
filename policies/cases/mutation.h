#pragma once

#include <string>
#include <vector>

#include "policies/load/pack_files.h"

namespace stateguard {

struct MutationReport {
  size_t clauses = 0;
  // "FILE:LINE: PATH" of each clause without which all cases still pass.
  std::vector<std::string> untested;
};

// Takes each clause out of the packs of `files` in turn, and runs the cases, which must pass as they stand.
// A clause is what can change a verdict: a condition, a default, a piece of evidence, an option of a rule.
// Throws InputError.
MutationReport MutatePacks(const PackFiles& files);

}  // namespace stateguard
