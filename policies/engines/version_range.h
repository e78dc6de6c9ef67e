#pragma once

#include <optional>
#include <string>

#include "policies/values/version.h"

namespace stateguard {

// The versions that an image tag can stand for. For example, "16" is any 16.x.y.
struct VersionRange {
  Version low{};
  Version high{};
  std::string text{};

  [[nodiscard]] int64_t Major() const { return low.numbers[0]; }
  // Reports whether every version in this range is lower than every version in `other`.
  [[nodiscard]] bool Precedes(const VersionRange& other) const { return high < other.low; }
  [[nodiscard]] bool Overlaps(const VersionRange& other) const { return !Precedes(other) && !other.Precedes(*this); }
};

// Parses the version that a tag such as "16", "v3.5.4-debian-10" or "18beta1" starts with. Returns nothing for "latest"
// or a commit's hash.
std::optional<VersionRange> ParseVersionRange(std::string_view text);

}  // namespace stateguard
