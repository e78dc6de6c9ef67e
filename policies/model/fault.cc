#include "policies/model/fault.h"

#include "policies/values/text.h"

namespace stateguard {

std::string Show(const Json& value) {
  constexpr size_t kMaxBytes = 100;
  if (value.is_null()) return "(unset)";
  if (value.is_object()) return value.empty() ? "{}" : "{...}";
  if (!value.is_array()) return value == "" ? "\"\"" : OneLine(ScalarText(value), kMaxBytes);
  std::string items;
  for (const Json& item : value) {
    if (items.size() > kMaxBytes) break;
    items += Concat(items.empty() ? "" : ", ", Show(item));
  }
  return Concat("[", OneLine(items, kMaxBytes), "]");
}

Fault Changed(const Pair& pair) {
  const Json& before = *pair.old_value;
  const Json& after = *pair.new_value;
  if (!pair.in_old || Same(before, after))
    return {.path = pair.path, .change = Show(after), .before = Show(before), .after = Show(after)};
  // When the types differ, a string is quoted, so that the user can tell "1.10" from 1.10.
  const bool mixed = before.is_number() || after.is_number() || before.is_boolean() || after.is_boolean();
  const auto show = [&](const Json& value) {
    return mixed && value.is_string() ? Concat("\"", Show(value), "\"") : Show(value);
  };
  return {.path = pair.path,
          .change = Concat(show(before), " -> ", show(after)),
          .before = Show(before),
          .after = Show(after)};
}

}  // namespace stateguard
