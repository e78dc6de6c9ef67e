#pragma once

#include <optional>
#include <string_view>

#include "policies/core/decimal.h"

namespace stateguard {

// A Kubernetes quantity, with the API server's grammar, rounding and range.
std::optional<Decimal> ParseQuantity(std::string_view text);

// A disk size as the CrateDB operator reads it. "50G" is a power of 1024 since operator 2.63.0, and was a
// power of 1000 before.
struct CrateSize {
  Decimal bytes;
  Decimal bytes_before_2_63;
};
std::optional<CrateSize> ParseCrateSize(std::string_view text);

// A Prometheus duration such as "1w2d", in milliseconds.
std::optional<int64_t> ParseDuration(std::string_view text);

}  // namespace stateguard
