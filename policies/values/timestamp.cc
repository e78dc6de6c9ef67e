#include "policies/values/timestamp.h"

#include <array>
#include <ctime>

#include "policies/values/text.h"

namespace stateguard {
namespace {

// Reports whether `text` has a digit wherever `shape` has a 0, and equals `shape` elsewhere.
bool HasShape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape, [](char c, char wanted) { return wanted == '0' ? IsDigit(c) : c == wanted; });
}

int NumberAt(std::string_view text, size_t start, size_t length = 2) {
  return static_cast<int>(ParseInteger(text.substr(start, length)).value_or(0));
}

std::optional<std::chrono::minutes> ParseOffset(std::string_view zone) {
  if (zone == "z") return std::chrono::minutes(0);
  if (!HasShape(zone, "+00:00") && !HasShape(zone, "-00:00")) return std::nullopt;
  if (NumberAt(zone, 1) > 23 || NumberAt(zone, 4) > 59) return std::nullopt;
  const std::chrono::minutes offset((NumberAt(zone, 1) * 60) + NumberAt(zone, 4));
  return zone[0] == '-' ? -offset : offset;
}

}  // namespace

std::optional<Time> ParseTime(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00t00:00:00";
  const std::string lower = Lower(text);
  std::string_view rest = lower;
  if (!HasShape(rest.substr(0, kShape.size()), kShape)) return std::nullopt;
  rest.remove_prefix(kShape.size());
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    if (TakeDigits(rest).empty()) return std::nullopt;
  }
  const auto offset = ParseOffset(rest);
  const auto date = std::chrono::year(NumberAt(text, 0, 4)) / NumberAt(text, 5) / NumberAt(text, 8);
  const int hour = NumberAt(text, 11);
  const int minute = NumberAt(text, 14);
  const int second = NumberAt(text, 17);
  if (!offset || !date.ok() || hour > 23 || minute > 59 || second > 60) return std::nullopt;
  const Time time =
      std::chrono::sys_days(date) + std::chrono::seconds((hour * 3600) + (minute * 60) + second) - *offset;
  // An offset can lead out of the years that have four digits, and such a time could not be written again.
  const int year(std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(time)).year());
  return year >= 0 && year <= 9999 ? std::optional(time) : std::nullopt;
}

std::string FormatTime(Time time) {
  const std::time_t seconds = time.time_since_epoch().count();
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%04Y-%m-%dT%H:%M:%SZ", &parts)};
}

std::string FormatSpan(std::chrono::seconds span) {
  const auto seconds = static_cast<size_t>(std::max<int64_t>(span.count(), 0));
  for (const auto& [length, unit] : {std::pair<size_t, const char*>(86'400, "day"), {3600, "hour"}, {60, "minute"}}) {
    if (seconds >= length) return Counted(seconds / length, unit);
  }
  return Counted(seconds, "second");
}

}  // namespace stateguard
