#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/rules/value_test.h"

namespace stateguard {

// One flat statement about an edit, or about what a look-up finds.
class Condition {
 public:
  struct Outcome {
    bool holds = false;
    std::string detail{};  // What the look-up showed.
  };
  // What a look-up that gave no answer counts as. Each use picks the one that cannot cause a denial.
  enum class Unknown : uint8_t { kFails, kFindsNothing };

  Condition(const Config& config, Binder& binder);

  [[nodiscard]] bool looks_up() const { return !lookup_.empty(); }
  [[nodiscard]] Outcome Evaluate(const Context& context, Side side, Unknown unknown) const;

 private:
  [[nodiscard]] bool HasChanged(const Context& context) const;
  [[nodiscard]] const Json* Decisive(const FieldPath& path, const Json& base, const Context& context, Side side) const;
  [[nodiscard]] Outcome EvaluateLookup(const Context& context, Side side, Unknown unknown) const;

  std::string lookup_;
  std::vector<FieldPath> paths_;
  std::optional<Side> side_;
  std::optional<bool> changed_;
  ValueType type_;
  bool all_;
  ValueTest test_;
};

// Conditions that must all hold, with those that need no look-up first.
using Conditions = std::vector<Condition>;

const Keys& ConditionKeys();
Conditions LoadConditions(const Config& config, Binder& binder);
bool AllHold(const Conditions& conditions, const Context& context, Side side = Side::kLatest,
             Condition::Unknown unknown = Condition::Unknown::kFails);

}  // namespace stateguard
