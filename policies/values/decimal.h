#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stateguard {

// An exact decimal number of any size. Kubernetes stores both 1e30 and 107374182400m, so neither a double
// nor a 64-bit integer will do.
class Decimal {
 public:
  Decimal() = default;
  explicit Decimal(int64_t value);

  // Parses an optional sign and digits with at most one point, and removes them from the front of `text`. Text with no
  // digits reads as zero, which is what Kubernetes does with "Gi".
  static Decimal Take(std::string_view& text);

  [[nodiscard]] Decimal TimesPowerOfTen(int64_t exponent) const;
  [[nodiscard]] Decimal TimesPowerOf1024(int power) const;
  // Rounds to a multiple of 10^exponent.
  [[nodiscard]] Decimal RoundedAwayFromZero(int64_t exponent) const;
  // Returns the nearest double. Use it for estimates, and never to test equality.
  [[nodiscard]] double Approximate() const;

  bool operator==(const Decimal&) const = default;
  std::strong_ordering operator<=>(const Decimal& other) const;

 private:
  void Normalize();
  void MultiplyAdd(uint32_t factor, uint32_t addend);

  bool negative_ = false;
  std::string digits_;  // Neither end has a zero, so the number zero is the empty string.
  int64_t exponent_ = 0;
};

}  // namespace stateguard
