#pragma once

#include <optional>
#include <vector>

#include "policies/core/config.h"
#include "policies/core/edit.h"
#include "policies/core/finding.h"

namespace stateguard {

// The safe patch for a policy's findings.
class Repair {
 public:
  explicit Repair(const Config& config);

  // What to write at the finding's place; null erases. Empty if this finding has no safe patch.
  [[nodiscard]] std::optional<Json> ValueFor(const Finding& finding, const Edit& edit) const;

 private:
  enum class Way : uint8_t { kKeepOld, kKeepSpelling, kSetDefault, kWriteQuantity };

  Way way_;
  Json value_;
  std::vector<FieldPath> only_;
};

const Keys& RepairKeys();

}  // namespace stateguard
