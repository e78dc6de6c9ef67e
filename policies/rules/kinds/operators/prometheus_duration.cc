// A shorter retention deletes samples, however it is spelled. This value type compares Prometheus durations.

#include <limits>

#include "policies/rules/value_type.h"
#include "policies/values/quantity.h"

namespace stateguard {
namespace {

// Zero asks for the default, so it counts as unreadable. "unlimited" is a pack's word for retention by size alone.
std::optional<int64_t> ReadRetention(const Json& value) {
  if (value == "unlimited") return std::numeric_limits<int64_t>::max();
  const auto duration = ParseDuration(ScalarText(value));
  return duration == 0 ? std::nullopt : duration;
}

}  // namespace

ValueType PrometheusDurationType() { return OrderedType<ReadRetention>("duration"); }

}  // namespace stateguard
