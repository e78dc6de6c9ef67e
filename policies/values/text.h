#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stateguard {

inline size_t LengthOf(std::string_view text) { return text.size(); }
inline size_t LengthOf(char /*letter*/) { return 1; }

template <typename... Parts>
std::string Concat(const Parts&... parts) {
  std::string text;
  text.reserve((LengthOf(parts) + ...));
  (text += ... += parts);
  return text;
}

template <typename Range>
std::string Join(const Range& parts, std::string_view separator) {
  std::string text;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) text += separator;
    text += part;
    first = false;
  }
  return text;
}

template <typename Range, typename Value>
bool Contains(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }
std::string_view Trim(std::string_view text);
std::string Lower(std::string_view text);

// The trimmed, non-empty pieces of `text`.
std::vector<std::string> Split(std::string_view text, char separator);

// A whole decimal number with nothing around it.
std::optional<int64_t> ParseInteger(std::string_view text);

// Removes the run of digits that `text` starts with, and returns it.
std::string_view TakeDigits(std::string_view& text);

// In `pattern`, `*` stands for any text and `#` for one or more digits.
bool MatchesGlob(std::string_view pattern, std::string_view text);
bool IsGlob(std::string_view pattern);

// The length of the UTF-8 character that `text` starts with, or 0 if it starts with none.
size_t CharacterLength(std::string_view text);

// Users' text, safe for a terminal, a warning, a log and a report. Whatever would control, break or reorder a line
// becomes a space, and what is no UTF-8 becomes a question mark.
std::string Printable(std::string_view text);
// That, in at most `max_bytes`, cut between characters.
std::string OneLine(std::string_view text, size_t max_bytes);

// "1 problem", "2 problems".
std::string Counted(size_t count, std::string_view noun);

// "a, b, c and 4 more".
std::string Abridged(const std::vector<std::string>& names, size_t total);

// Lower case, with a dash for each underscore or space, and without what a DNS name cannot hold.
std::string FoldToDns(std::string_view text);

// The choice that takes the fewest single-letter edits to reach from `word`. Empty if there are no choices.
std::string Nearest(std::string_view word, const std::vector<std::string>& choices);

// A short fingerprint that is the same in every release. It is no secret, and hides none.
std::string Digest(std::string_view text);

}  // namespace stateguard
