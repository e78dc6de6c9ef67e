#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "policies/values/decimal.h"

namespace stateguard {

// Parses a Kubernetes quantity with the API server's grammar, rounding and range.
std::optional<Decimal> ParseQuantity(std::string_view text);

// These are the prefixes of the powers of 1024, in ascending order.
inline constexpr std::string_view kBinaryPrefixes = "KMGTPE";

// Parses an exponent such as "e3", "E-2" or "e+9".
std::optional<int64_t> ParseExponent(std::string_view text);

// Parses a duration such as "1w2d" into milliseconds.
std::optional<int64_t> ParseDuration(std::string_view text);

// Formats a size for people, in the largest binary unit that fits, such as "512Mi" or "1.5Ti".
std::string FormatBytes(double bytes);

}  // namespace stateguard
