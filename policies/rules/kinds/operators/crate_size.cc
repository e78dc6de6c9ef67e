// The CrateDB operator reads disk sizes in units of its own, such as GiB. This value type compares them as it does.

#include "policies/rules/kinds/operators/crate_size.h"

#include "policies/rules/value_type.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::pair<std::partial_ordering, std::partial_ordering> CompareBothReadings(const Json& a, const Json& b) {
  const auto left = ParseCrateSize(ScalarText(a));
  const auto right = ParseCrateSize(ScalarText(b));
  if (!left || !right) return {std::partial_ordering::unordered, std::partial_ordering::unordered};
  return {left->bytes <=> right->bytes, left->bytes_before_2_63 <=> right->bytes_before_2_63};
}

}  // namespace

std::optional<CrateSize> ParseCrateSize(std::string_view text) {
  const bool starts_with_number = !text.empty() && IsDigit(text[text.size() > 1 && text[0] == '.' ? 1 : 0]);
  if (!starts_with_number) return std::nullopt;
  const Decimal number = Decimal::Take(text);
  if (const auto exponent = text.empty() ? std::optional<int64_t>(0) : ParseExponent(text)) {
    return CrateSize{number.TimesPowerOfTen(*exponent), number.TimesPowerOfTen(*exponent)};
  }
  while (text.starts_with(' ')) text.remove_prefix(1);
  if (text == "B" || text == "b") return CrateSize{number, number};
  if (text.ends_with('B') || text.ends_with('b')) text.remove_suffix(1);
  const bool binary = text.ends_with('i');
  if (binary) text.remove_suffix(1);
  const size_t prefix = Lower(kBinaryPrefixes).find(Lower(text));
  if (text.size() != 1 || prefix == std::string::npos) return std::nullopt;
  const int power = static_cast<int>(prefix) + 1;
  const Decimal bytes = number.TimesPowerOf1024(power);
  return CrateSize{bytes, binary ? bytes : number.TimesPowerOfTen(int64_t{3} * power)};
}

ValueType CrateSizeType() {
  return {.name = "crate-size",
          .compare =
              [](const Json& a, const Json& b) {
                const auto [now, before] = CompareBothReadings(a, b);
                return now == before ? now : std::partial_ordering::unordered;
              },
          .reads = [](const Json& value) { return ParseCrateSize(ScalarText(value)).has_value(); },
          .is_size = true,
          .may_equal =
              [](const Json& a, const Json& b) {
                const auto [now, before] = CompareBothReadings(a, b);
                return std::is_eq(now) || std::is_eq(before);
              }};
}

}  // namespace stateguard
