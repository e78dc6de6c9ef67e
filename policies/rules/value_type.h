#pragma once

#include <compare>
#include <span>

#include "policies/document/config.h"

namespace stateguard {

// Says how two values of a field compare. Types that are specific to one operator are plugins, listed in registry.cc.
struct ValueType {
  std::string_view name;
  // This is called only for values that are not identical. It returns unordered if they have no order or cannot be
  // read.
  std::partial_ordering (*compare)(const Json&, const Json&);
  bool (*reads)(const Json&) = nullptr;  // This is null for a type that can read any value.
  bool is_size = false;
  // For a type with two interpretations, this reports whether either makes the values equal.
  bool (*may_equal)(const Json&, const Json&) = nullptr;

  bool operator==(const ValueType& other) const { return name == other.name; }

  static const ValueType kExact;
  static const ValueType kZeroIsAbsent;
  static const ValueType kSet;
  static const ValueType kStorageClass;
  static const ValueType kNumber;
  static const ValueType kQuantity;
  static const ValueType kVersion;
  static const ValueType kMinorVersion;
};

// Returns a type that parses each value with `Read` and compares the results.
template <auto Read>
constexpr ValueType OrderedType(std::string_view name, bool is_size = false) noexcept {
  const auto compare = [](const Json& a, const Json& b) -> std::partial_ordering {
    const auto left = Read(a);
    const auto right = Read(b);
    if (!left || !right) return std::partial_ordering::unordered;
    return *left <=> *right;
  };
  return {name, compare, [](const Json& value) { return Read(value).has_value(); }, is_size};
}

std::span<const ValueType> ValueTypes();

// These describe the `as` key and load its value.
Key ValueTypeKey();
ValueType LoadValueType(const Config& config, const ValueType& fallback);

inline std::partial_ordering Compare(const ValueType& type, const Json& a, const Json& b) {
  return Same(a, b) ? std::partial_ordering::equivalent : type.compare(a, b);
}
inline bool Equal(const ValueType& type, const Json& a, const Json& b) { return std::is_eq(Compare(type, a, b)); }
inline bool MayEqual(const ValueType& type, const Json& a, const Json& b) {
  return type.may_equal != nullptr ? type.may_equal(a, b) : Equal(type, a, b);
}
inline bool IsReadable(const ValueType& type, const Json& value) { return type.reads == nullptr || type.reads(value); }

}  // namespace stateguard
