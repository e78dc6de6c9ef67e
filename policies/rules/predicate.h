#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "policies/rules/operand.h"
#include "policies/rules/value_type.h"
#include "policies/values/truth.h"

namespace stateguard {

// The tests of one value, as conditions and rules write them: `oneOf`, `atLeast`, `matches` and so on.
class Predicate {
 public:
  Predicate(const Config& config, Binder& binder);

  [[nodiscard]] bool empty() const { return tests_.empty(); }
  [[nodiscard]] bool extracts() const { return extract_.has_value(); }
  [[nodiscard]] bool reads_entry() const { return reads_entry_; }
  [[nodiscard]] bool reads_outer() const { return reads_outer_; }
  // Returns the operand if the only test is `equals`, with an exact comparison. Otherwise it returns null.
  [[nodiscard]] const Operand* exact_match() const { return exact_match_ ? &*exact_match_ : nullptr; }
  // Returns the part of `value` that is tested.
  [[nodiscard]] Json Subject(const Json& value) const { return extract_ ? extract_->Extract(value) : value; }
  // Reports whether every test passes. A test's result is unknown if its operand is absent or the values have no order.
  [[nodiscard]] Truth Passes(const Json& value, const Context& context, Side side) const;

 private:
  bool reads_entry_ = false;
  bool reads_outer_ = false;
  std::optional<Operand> exact_match_;
  std::optional<Pattern> extract_;
  std::vector<std::function<Truth(const Json&, const Context&, Side)>> tests_;
};

// Returns `keys`, followed by the keys of the tests.
Keys WithPredicateKeys(Keys keys);
// Describes the tests in `config` for `explain`, in words such as "is at least 3".
std::vector<std::string> DescribeTests(const Config& config);

}  // namespace stateguard
