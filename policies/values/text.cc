#include "policies/values/text.h"

#include <array>
#include <charconv>
#include <numeric>
#include <span>
#include <utility>

namespace stateguard {

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const size_t end = std::min(text.find(separator), text.size());
    if (const auto piece = Trim(text.substr(0, end)); !piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::optional<int64_t> ParseInteger(std::string_view text) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string_view TakeDigits(std::string_view& text) {
  const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool MatchesGlob(std::string_view pattern, std::string_view text) {
  for (; !pattern.empty(); pattern.remove_prefix(1)) {
    if (pattern.front() == '*') {
      for (size_t skip = 0; skip <= text.size(); ++skip) {
        if (MatchesGlob(pattern.substr(1), text.substr(skip))) return true;
      }
      return false;
    }
    if (pattern.front() == '#') {
      if (TakeDigits(text).empty()) return false;
    } else {
      if (!text.starts_with(pattern.front())) return false;
      text.remove_prefix(1);
    }
  }
  return text.empty();
}

bool IsGlob(std::string_view pattern) { return pattern.find_first_of("*#") != std::string_view::npos; }

size_t CharacterLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const size_t length = 2U + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  const auto continues = [](unsigned char c) { return (c & 0xC0U) == 0x80U; };
  const auto second = static_cast<unsigned char>(text[1]);
  // These ranges are overlong encodings, surrogates, and code points beyond Unicode.
  const bool is_none = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90) ||
                       (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
  return !is_none && std::ranges::all_of(text.substr(1, length - 1), continues) ? length : 0;
}

std::string Printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
  constexpr std::array<std::pair<uint32_t, uint32_t>, 7> kUnsafe = {{{0, 0x1F},
                                                                     {0x7F, 0x9F},
                                                                     {0x61C, 0x61C},
                                                                     {0x200E, 0x200F},
                                                                     {0x2028, 0x202E},
                                                                     {0x2066, 0x2069},
                                                                     {0xFFFE, 0xFFFF}}};
  std::string safe;
  while (!text.empty()) {
    const size_t length = CharacterLength(text);
    uint32_t code = static_cast<unsigned char>(text[0]) & (length > 1 ? 0xFFU >> (length + 1) : 0xFFU);
    for (size_t i = 1; i < length; ++i) code = (code << 6U) | (static_cast<unsigned char>(text[i]) & 0x3FU);
    const auto holds_it = [&](const auto& range) { return range.first <= code && code <= range.second; };
    if (length == 0) {
      safe += '?';
    } else {
      safe += std::ranges::any_of(kUnsafe, holds_it) ? " " : text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return safe;
}

std::string OneLine(std::string_view text, size_t max_bytes) {
  constexpr std::string_view kEllipsis = "...";
  const bool cut = text.size() > max_bytes;
  if (cut) {
    size_t end = max_bytes - std::min(max_bytes, kEllipsis.size());
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    text = text.substr(0, end);
  }
  std::string line = Printable(text);
  if (cut) line += kEllipsis;
  return line;
}

std::string Counted(size_t count, std::string_view noun) {
  return Concat(std::to_string(count), " ", noun, count == 1 ? "" : "s");
}

std::string Abridged(const std::vector<std::string>& names, size_t total) {
  const auto shown = std::span(names).first(std::min<size_t>(names.size(), 3));
  std::string text = Join(shown, ", ");
  if (total > shown.size()) text += Concat(" and ", std::to_string(total - shown.size()), " more");
  return text;
}

std::string FoldToDns(std::string_view text) {
  std::string folded;
  for (const char c : Lower(text)) {
    if (c == '_' || c == ' ') folded += '-';
    if (IsDigit(c) || (c >= 'a' && c <= 'z') || c == '-' || c == '.') folded += c;
  }
  return folded;
}

std::string Nearest(std::string_view word, const std::vector<std::string>& choices) {
  constexpr size_t kMaxCompared = 100;
  const std::string typed = Lower(word.substr(0, kMaxCompared));
  const auto distance = [&](const std::string& choice) {
    std::vector<size_t> row(typed.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : Lower(choice)) {
      size_t diagonal = row[0]++;
      for (size_t i = 1; i < row.size(); ++i)
        diagonal =
            std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (typed[i - 1] == c ? 0 : 1)}));
    }
    // A choice that starts with the typed word wins, since the user probably cut it short.
    return std::pair(!Lower(choice).starts_with(typed), row.back());
  };
  return choices.empty() ? "" : *std::ranges::min_element(choices, {}, distance);
}

std::string Digest(std::string_view text) {
  // This is the 64-bit FNV-1a hash.
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return std::to_string(hash);
}

}  // namespace stateguard
