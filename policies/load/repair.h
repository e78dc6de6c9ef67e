#pragma once

#include <optional>
#include <vector>

#include "policies/document/config.h"
#include "policies/model/edit.h"
#include "policies/model/fault.h"

namespace stateguard {

// The safe patch for a policy's findings.
class Repair {
 public:
  explicit Repair(const Config& config);

  // Returns the value to write at the fault's path, where null erases the field. Returns nothing if no patch is safe.
  [[nodiscard]] std::optional<Json> ValueFor(const Fault& fault, const Edit& edit) const;

 private:
  enum class Method : uint8_t { kKeepOld, kKeepSpelling, kSetDefault, kWriteQuantity };

  Method method_;
  Json value_;
  std::vector<FieldPath> only_;
};

const Keys& RepairKeys();

}  // namespace stateguard
