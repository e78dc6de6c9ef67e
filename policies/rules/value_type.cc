#include "policies/rules/value_type.h"

#include <set>

#include "policies/values/quantity.h"
#include "policies/values/version.h"

namespace stateguard {
namespace {

using Order = std::partial_ordering;

std::optional<Decimal> ReadQuantity(const Json& value) { return ParseQuantity(ScalarText(value)); }
std::optional<Version> ReadVersion(const Json& value) { return ParseVersion(ScalarText(value)); }

std::optional<Version> ReadMinorVersion(const Json& value) {
  const auto version = ReadVersion(value);
  return version ? std::optional(version->Truncated(2)) : std::nullopt;
}

Order Unordered(const Json& /*a*/, const Json& /*b*/) { return Order::unordered; }

Order CompareZeroAsAbsent(const Json& a, const Json& b) {
  // A Go program writes these zero values back for a field that was never set.
  const auto is_zero = [](const Json& value) {
    return IsEmpty(value) || value == "" || value == false || value == 0 || value == "0";
  };
  return is_zero(a) && is_zero(b) ? Order::equivalent : Order::unordered;
}

Order CompareAsSets(const Json& a, const Json& b) {
  const auto read = [](const Json& list) {
    std::set<std::string> items;
    for (const Json& item : Items(list)) items.insert(Dump(item));
    if (!list.is_array() && !IsEmpty(list)) items.insert(Dump(list));
    return items;
  };
  return read(a) == read(b) ? Order::equivalent : Order::unordered;
}

}  // namespace

constinit const ValueType ValueType::kExact{"exact", Unordered};
constinit const ValueType ValueType::kZeroIsAbsent{"zero-is-absent", CompareZeroAsAbsent};
constinit const ValueType ValueType::kSet{"set", CompareAsSets};
constinit const ValueType ValueType::kStorageClass{"storage-class", Unordered};
constinit const ValueType ValueType::kNumber = OrderedType<ReadQuantity>("number");
constinit const ValueType ValueType::kQuantity = OrderedType<ReadQuantity>("quantity", true);
constinit const ValueType ValueType::kVersion = OrderedType<ReadVersion>("version");
constinit const ValueType ValueType::kMinorVersion = OrderedType<ReadMinorVersion>("minor-version");

Key ValueTypeKey() {
  Key key{"as", "string", "How values compare."};
  for (const ValueType& type : ValueTypes()) key.choices.push_back(type.name);
  return key;
}

ValueType LoadValueType(const Config& config, const ValueType& fallback) {
  return config["as"] ? ValueTypes()[config["as"].Choice(ValueTypeKey().choices)] : fallback;
}

}  // namespace stateguard
