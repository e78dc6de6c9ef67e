#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace stateguard {

// Times are whole seconds, so that the year 9999 fits.
using Time = std::chrono::sys_seconds;

// Parses an RFC 3339 time with any offset.
std::optional<Time> ParseTime(std::string_view text);
std::string FormatTime(Time time);

// Formats a duration, rounded down to its largest unit, such as "40 days" or "1 hour".
std::string FormatSpan(std::chrono::seconds span);

}  // namespace stateguard
