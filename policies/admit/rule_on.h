#pragma once

#include <string>
#include <vector>

#include "policies/model/marks.h"
#include "policies/model/ruling.h"

namespace stateguard {

// All that a ruling depends on, beside its finding.
struct RulingInputs {
  Mode mode = Mode::kEnforce;
  bool mode_known = true;
  bool by_operator = false;
  bool repaired = false;  // The patch takes care of every finding that has a repair.
  std::vector<std::string> overridden{};
  bool owner_unread = false;  // It may hold an override.
};

// The one place where a verdict is decided.
Ruling RuleOn(FindingPtr finding, const RulingInputs& inputs);

// Whether an override would lift it.
bool IsOverridable(const Ruling& ruling);

}  // namespace stateguard
