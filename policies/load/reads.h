#pragma once

#include <array>
#include <optional>

#include "policies/document/projection.h"
#include "policies/model/edit.h"

namespace stateguard {

// The fields to parse from a review, for each operation. An update matters only if it changes a field in `guarded`.
struct Reads {
  std::array<Projection, kOperationNames.size()> by_operation{};
  Projection guarded{};
  std::optional<Projection> guarded_of_engines{};  // These are guarded too if the pod template may run an engine.
  Projection update_without_engines{};             // These are enough for an update that leaves those fields alone.

  [[nodiscard]] const Projection& Of(Operation operation) const {
    return by_operation.at(static_cast<size_t>(operation));
  }
};

struct GuardedKind;

// With `of_operators`, the reads include the pod template, which the restart hold needs.
Reads ReadsOf(const GuardedKind& kind, bool of_operators);

}  // namespace stateguard
