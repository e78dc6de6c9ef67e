#pragma once

#include <optional>
#include <string>

#include "policies/rules/guarded_field.h"

namespace stateguard {

// The PVCs behind a size field, for rules that ask whether they can grow. It reads the keys `claims` and `class`.
class GrowingClaims {
 public:
  GrowingClaims(const Config& policy, Binder& binder);

  [[nodiscard]] bool declared() const { return !claims_.empty() || class_path_; }
  // Says why the PVCs cannot reach the new size. Returns nothing if they can, or if the lookup fails.
  [[nodiscard]] std::optional<std::string> Obstacle(const Pair& change, const ValueType& type,
                                                    const Context& context) const;

  static Keys WithKeys(Keys keys);

 private:
  std::string claims_;
  std::optional<FieldPath> class_path_;
};

}  // namespace stateguard
