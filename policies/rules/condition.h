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
  // This says how a lookup counts when there is no cluster to ask.
  enum class Skipped : uint8_t { kFails, kFindsNothing };

  std::function<Outcome(const Context&, Side, Skipped)> evaluate;
  bool looks_up = false;
  std::string description{};  // `explain` prints this.
  // These say whether the answer depends on the entry that is being judged, or on the one around that.
  bool reads_entry = true;
  bool reads_outer = true;
};

// The conditions that need no lookup come first.
using Conditions = std::vector<Condition>;

const Keys& ConditionKeys();
const Keys& ItemsKeys();

// LoadConditions reads a list in which all must hold, such as `when`. LoadAlternatives reads a list in which one is
// enough, such as `unless`.
Conditions LoadConditions(const Config& config, Binder& binder);
Conditions LoadAlternatives(const Config& config, Binder& binder);

bool AllHold(const Conditions& conditions, const Context& context, Side side = Side::kLatest);
// Reports whether one alternative holds. Those that need a lookup are tried only if `may_look_up` is true.
Truth AnyHolds(const Conditions& alternatives, const Context& context, bool may_look_up);

// Joins the descriptions with `word`, which is "and" or "or".
std::string Describe(const Conditions& conditions, std::string_view word);

}  // namespace stateguard
