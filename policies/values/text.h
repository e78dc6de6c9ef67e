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

// Returns the trimmed, non-empty pieces of `text`.
std::vector<std::string> Split(std::string_view text, char separator);

// Parses a decimal integer. Any other character in `text` makes it fail.
std::optional<int64_t> ParseInteger(std::string_view text);

// Removes the run of digits that `text` starts with, and returns it.
std::string_view TakeDigits(std::string_view& text);

// In `pattern`, `*` stands for any text and `#` for one or more digits.
bool MatchesGlob(std::string_view pattern, std::string_view text);
bool IsGlob(std::string_view pattern);

// Returns the length of the UTF-8 character that `text` starts with, or 0 if those bytes are not valid UTF-8.
size_t CharacterLength(std::string_view text);

// Makes a user's text safe for a terminal, a warning, a log and a report. A character that would control, break or
// reorder a line becomes a space, and invalid UTF-8 becomes a question mark.
std::string Printable(std::string_view text);
// Works like Printable, and truncates to `max_bytes` without splitting a character.
std::string OneLine(std::string_view text, size_t max_bytes);

// Formats a count, such as "1 problem" or "2 problems".
std::string Counted(size_t count, std::string_view noun);

// Lists the first three names and counts the rest: "a, b, c and 4 more".
std::string Abridged(const std::vector<std::string>& names, size_t total);

// Lowers the case, turns underscores and spaces into dashes, and drops what a DNS name cannot hold.
std::string FoldToDns(std::string_view text);

// Returns the choice with the smallest edit distance from `word`, or "" if there are no choices.
std::string Nearest(std::string_view word, const std::vector<std::string>& choices);

// Returns a short fingerprint that is the same in every release. It is not cryptographic, so it hides no secret.
std::string Digest(std::string_view text);

}  // namespace stateguard
