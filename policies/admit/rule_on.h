#pragma once

#include <string>
#include <vector>

#include "policies/model/marks.h"
#include "policies/model/ruling.h"

namespace stateguard {

// Everything that a ruling depends on, besides its finding.
struct RulingInputs {
  Mode mode = Mode::kEnforce;
  bool mode_known = true;
  bool by_operator = false;
  bool repaired = false;  // The patch fixes every finding that has a repair.
  std::vector<std::string> overridden{};
  bool owner_unread = false;  // The owner could not be read, and it may hold an override.
};

// This is the only place where a verdict is decided.
Ruling RuleOn(FindingPtr finding, const RulingInputs& inputs);

// Reports whether an override would lift the denial.
bool IsOverridable(const Ruling& ruling);

}  // namespace stateguard
