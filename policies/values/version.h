#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stateguard {

struct Version {
  std::array<int64_t, 3> numbers{};  // These are the major, minor and patch numbers.
  bool release = true;  // An alpha, beta or release candidate has false here, so it sorts before the release.

  // Returns the version with only its first `count` numbers.
  [[nodiscard]] Version Truncated(size_t count) const;

  auto operator<=>(const Version&) const = default;
};

// Parses a version such as "17", "v2.19.1", "7.0.14-ent" or "4.2-IV1". Missing numbers are zero. Returns nothing for
// "latest" and similar tags.
std::optional<Version> ParseVersion(std::string_view text);

// Always prints all three numbers.
std::string FormatVersion(const Version& version);

}  // namespace stateguard
