#pragma once

#include <memory>
#include <string>

#include "policies/document/config.h"

namespace stateguard {

// A POSIX extended regular expression from a pack. Copies share it, and any thread may use it.
class Pattern {
 public:
  // These load the values of the keys `matches` and `extract`. They throw InputError.
  static Pattern ForWholeText(const Config& config);
  static Pattern ForExtracting(const Config& config);

  [[nodiscard]] bool Matches(const std::string& text) const;
  // Returns what the first group matches in the value's text, or null if the pattern does not match.
  [[nodiscard]] Json Extract(const Json& value) const;

 private:
  struct Regex;
  Pattern(std::string source, int flags);

  std::shared_ptr<Regex> regex_;
};

Key ExtractKey();

}  // namespace stateguard
