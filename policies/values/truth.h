#pragma once

#include <algorithm>
#include <cstdint>

namespace stateguard {

// The answer to a question that may stay open, as when a lookup fails.
enum class Truth : uint8_t { kFalse, kUnknown, kTrue };

constexpr Truth TruthOf(bool value) { return value ? Truth::kTrue : Truth::kFalse; }
constexpr Truth And(Truth one, Truth other) { return std::min(one, other); }
constexpr Truth Or(Truth one, Truth other) { return std::max(one, other); }
constexpr Truth Not(Truth truth) { return truth == Truth::kUnknown ? truth : TruthOf(truth == Truth::kFalse); }

}  // namespace stateguard
