#pragma once

#include <vector>

#include "policies/model/fault.h"
#include "policies/rules/evidence.h"

namespace stateguard {

// The field of a rule that compares old with new. It reads the keys `path`, `as`, `default` and `applied`.
class GuardedField {
 public:
  GuardedField(const Config& config, Binder& binder, ValueType default_type);

  [[nodiscard]] ValueType type() const { return type_; }
  // Returns the fields whose text the edit changes, even if their value stays equal.
  [[nodiscard]] std::vector<Pair> Edited(const Context& context) const;
  // Returns the fields whose value the edit changes.
  [[nodiscard]] std::vector<Pair> Changed(const Context& context) const;
  // Reports whether a change is a rollback to the value in effect.
  [[nodiscard]] bool Reverts(const Pair& change, const Context& context) const;
  // Returns the largest value in effect, or the old value if there is no evidence.
  [[nodiscard]] Json Baseline(const Pair& change, const Context& context) const;

  // A change that takes the field away from its baseline. Moves returns those in one direction, without rollbacks.
  struct Move {
    Pair change;
    Json baseline;

    [[nodiscard]] Fault ToFault() const;
  };
  [[nodiscard]] std::vector<Move> Moves(const Context& context, std::partial_ordering direction) const;

 private:
  std::vector<FieldPath> paths_;
  ValueType type_;
  Json default_;
  std::vector<Evidence> applied_;
};

// Returns the keys that GuardedField reads, followed by `keys`.
Keys WithGuardedFieldKeys(const Keys& keys);

}  // namespace stateguard
