#pragma once

#include <compare>

#include "policies/core/config.h"
#include "policies/core/json.h"

namespace stateguard {

// How two values of a field compare.
enum class ValueType : uint8_t {
  kExact,
  kZeroIsAbsent,
  kSet,
  kStorageClass,
  kNumber,
  kQuantity,
  kCrateSize,
  kDuration,
  kVersion,
  kMinorVersion,
};

// The `as` key, and its value.
Key ValueTypeKey();
ValueType LoadValueType(const Config& config, ValueType fallback);

// Unordered for values that differ and have no order, or that cannot be read as the type.
std::partial_ordering Compare(ValueType type, const Json& a, const Json& b);
inline bool Equal(ValueType type, const Json& a, const Json& b) { return std::is_eq(Compare(type, a, b)); }
// As Equal, but one of the two readings of a CrateDB size is enough.
bool MayEqual(ValueType type, const Json& a, const Json& b);
bool IsReadable(ValueType type, const Json& value);
inline bool IsSize(ValueType type) { return type == ValueType::kQuantity || type == ValueType::kCrateSize; }

}  // namespace stateguard
