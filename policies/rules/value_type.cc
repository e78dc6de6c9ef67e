#include "policies/rules/value_type.h"

#include <limits>
#include <set>

#include "policies/core/quantity.h"
#include "policies/core/version.h"

namespace stateguard {
namespace {

using Order = std::partial_ordering;

constexpr std::array<std::string_view, 10> kValueTypeNames = {
    "exact",    "zero-is-absent", "set",      "storage-class", "number",
    "quantity", "crate-size",     "duration", "version",       "minor-version"};

template <typename Read>
Order CompareRead(const Json& a, const Json& b, Read read) {
  const auto left = read(a);
  const auto right = read(b);
  if (!left || !right) return Order::unordered;
  return *left <=> *right;
}

std::optional<Decimal> ReadQuantity(const Json& value) { return ParseQuantity(ScalarText(value)); }
std::optional<CrateSize> ReadCrateSize(const Json& value) { return ParseCrateSize(ScalarText(value)); }
std::optional<Version> ReadVersion(const Json& value) { return ParseVersion(ScalarText(value)); }

std::optional<Version> ReadMinorVersion(const Json& value) {
  const auto version = ReadVersion(value);
  return version ? std::optional(version->Truncated(2)) : std::nullopt;
}

// Zero is left unread: to Prometheus it asks for a default.
std::optional<int64_t> ReadDuration(const Json& value) {
  if (value == "unlimited") return std::numeric_limits<int64_t>::max();
  const auto duration = ParseDuration(ScalarText(value));
  return duration == 0 ? std::nullopt : duration;
}

std::pair<Order, Order> CompareCrateSizes(const Json& a, const Json& b) {
  const auto left = ReadCrateSize(a);
  const auto right = ReadCrateSize(b);
  if (!left || !right) return {Order::unordered, Order::unordered};
  return {left->bytes <=> right->bytes, left->bytes_before_2_63 <=> right->bytes_before_2_63};
}

// What a Go program writes back for a field that was never set.
bool IsZeroValue(const Json& value) {
  return IsEmpty(value) || value == "" || value == false || value == 0 || value == "0";
}

std::set<std::string> ReadSet(const Json& list) {
  std::set<std::string> items;
  for (const Json& item : Items(list)) items.insert(Dump(item));
  return items;
}

Order EqualIf(bool equal) { return equal ? Order::equivalent : Order::unordered; }

}  // namespace

Key ValueTypeKey() {
  return {"as", "string", "How values compare.", false, {kValueTypeNames.begin(), kValueTypeNames.end()}};
}

ValueType LoadValueType(const Config& config, ValueType fallback) {
  return static_cast<ValueType>(config["as"].Choice(kValueTypeNames, static_cast<size_t>(fallback)));
}

Order Compare(ValueType type, const Json& a, const Json& b) {
  if (Same(a, b)) return Order::equivalent;
  switch (type) {
    case ValueType::kExact:
    case ValueType::kStorageClass: break;
    case ValueType::kZeroIsAbsent: return EqualIf(IsZeroValue(a) && IsZeroValue(b));
    case ValueType::kSet: return EqualIf(ReadSet(a) == ReadSet(b));
    case ValueType::kNumber:
    case ValueType::kQuantity: return CompareRead(a, b, ReadQuantity);
    case ValueType::kDuration: return CompareRead(a, b, ReadDuration);
    case ValueType::kVersion: return CompareRead(a, b, ReadVersion);
    case ValueType::kMinorVersion: return CompareRead(a, b, ReadMinorVersion);
    case ValueType::kCrateSize: {
      const auto [now, before] = CompareCrateSizes(a, b);
      return now == before ? now : Order::unordered;
    }
  }
  return Order::unordered;
}

bool MayEqual(ValueType type, const Json& a, const Json& b) {
  if (type != ValueType::kCrateSize) return Equal(type, a, b);
  const auto [now, before] = CompareCrateSizes(a, b);
  return std::is_eq(now) || std::is_eq(before);
}

bool IsReadable(ValueType type, const Json& value) {
  switch (type) {
    case ValueType::kNumber:
    case ValueType::kQuantity: return ReadQuantity(value).has_value();
    case ValueType::kCrateSize: return ReadCrateSize(value).has_value();
    case ValueType::kDuration: return ReadDuration(value).has_value();
    case ValueType::kVersion:
    case ValueType::kMinorVersion: return ReadVersion(value).has_value();
    default: return true;
  }
}

}  // namespace stateguard
