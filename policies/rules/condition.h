#pragma once

#include <functional>
#include <string>
#include <vector>

#include "policies/rules/predicate.h"

namespace stateguard {

// A statement about an edit, or about what a lookup finds.
struct Condition {
  struct Outcome {
    Truth truth = Truth::kFalse;  // It is unknown if a lookup has failed.
    std::string detail{};         // This says what the lookup showed.
  };
  // What a lookup counts as where there is no cluster to ask.
  enum class Skipped : uint8_t { kFails, kFindsNothing };

  std::function<Outcome(const Context&, Side, Skipped)> evaluate;
  bool looks_up = false;
  std::string description{};  // In words, for `explain`.
};

// Those that need no lookup come first.
using Conditions = std::vector<Condition>;

const Keys& ConditionKeys();
const Keys& ItemsKeys();

// For a list of which all must hold, as `when` is, and for one of which one is enough, as `unless` is.
Conditions LoadConditions(const Config& config, Binder& binder);
Conditions LoadAlternatives(const Config& config, Binder& binder);

bool AllHold(const Conditions& conditions, const Context& context, Side side = Side::kLatest);
// Whether one holds. It tries those that need no lookup, and the others only if `may_look_up`.
Truth AnyHolds(const Conditions& alternatives, const Context& context, bool may_look_up);

// `word` is "and" or "or".
std::string Describe(const Conditions& conditions, std::string_view word);

}  // namespace stateguard
