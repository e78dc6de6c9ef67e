#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/rules/binder.h"
#include "policies/rules/context.h"
#include "policies/rules/pattern.h"
#include "policies/rules/value_type.h"

namespace stateguard {

// What a value is compared with: a literal, `{path: P}`, `{outer: P}` or `{count: P}`.
class Operand {
 public:
  Operand(const Config& config, Binder& binder);

  // A path with a wildcard gives any number of values. Any other operand gives one, which is null if it is absent.
  [[nodiscard]] std::vector<Json> Values(const Context& context, Side side) const;
  // Returns the largest of those values. It is zero if there is none, and null if they cannot be ordered.
  [[nodiscard]] Json Largest(const Context& context, Side side, const ValueType& type = ValueType::kNumber) const;

  // These report whether it reads the entry that is being judged, or the one around that.
  [[nodiscard]] bool reads_entry() const { return source_ != Source::kLiteral && !path_.rooted() && !reads_outer(); }
  [[nodiscard]] bool reads_outer() const { return source_ == Source::kOuter; }

 private:
  enum class Source : uint8_t { kPath, kOuter, kCount, kLiteral };

  Source source_ = Source::kLiteral;
  Json literal_;
  FieldPath path_;
  std::optional<Side> side_;
  std::optional<Pattern> extract_;
};

const Keys& OperandKeys();
// Describes the operand in words, for `explain`.
std::string DescribeOperand(const Config& config);

}  // namespace stateguard
