#pragma once

#include <optional>

#include "policies/rules/binder.h"
#include "policies/rules/context.h"

namespace stateguard {

// What a value is compared with: a literal, `{path: P}` or `{count: P}`.
class Operand {
 public:
  Operand(const Config& config, Binder& binder);

  [[nodiscard]] Json Resolve(const Context& context, Side side) const;

 private:
  Json literal_;
  std::optional<FieldPath> path_;
  bool counts_ = false;
  std::optional<Side> side_;
};

const Keys& OperandKeys();

}  // namespace stateguard
