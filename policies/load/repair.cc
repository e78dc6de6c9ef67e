#include "policies/load/repair.h"

#include "policies/rules/value_type.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Silently keeping or choosing one of these fields would decide where data lives, and how much room it has.
bool DecidesStorage(const FieldPath& path) {
  return std::ranges::any_of(path.steps(),
                             [](const FieldPath::Step& step) { return Lower(step.name).starts_with("selector"); }) ||
         std::ranges::any_of(std::array{"class", "classname", "size", "storage", "capacity"},
                             [&](std::string_view word) {
                               return path.steps().empty() || Lower(path.steps().back().name).ends_with(word);
                             });
}

bool IsSameSize(const Json& a, const Json& b) {
  return std::ranges::any_of(ValueTypes(), [&](const ValueType& type) { return type.is_size && Equal(type, a, b); });
}

// Rewrites "8GiB" or "8 gib" as "8Gi". Only binary units qualify, since "8GB" has two interpretations.
std::optional<Json> AsQuantity(std::string_view text) {
  const auto number = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string unit = Lower(Trim(text.substr(number.size())));
  for (const char prefix : kBinaryPrefixes) {
    const std::string suffix = {prefix, 'i'};
    std::string quantity = Concat(number, suffix);
    if (!number.empty() && (unit == Lower(suffix) || unit == Lower(suffix) + "b") && ParseQuantity(quantity))
      return quantity;
  }
  return std::nullopt;
}

bool HoldsMaps(const Json& value) { return value.is_object() || std::ranges::any_of(Items(value), HoldsMaps); }

}  // namespace

const Keys& RepairKeys() {
  static const Keys kKeys = {
      {"by",
       "string",
       "Put the stored value back; put back the spelling of an equal size; set `value` where the field is absent; or "
       "write `8GiB` as `8Gi`.",
       true,
       {"keep-old", "keep-spelling", "set-default", "write-quantity"}},
      {"value", "any", "What `set-default` writes."},
      {"only", "string[]", "Repair only findings at or beneath these paths, which start at the object."},
  };
  return kKeys;
}

Repair::Repair(const Config& config) : value_(config["value"].value()) {
  config.Expect(RepairKeys());
  method_ = static_cast<Method>(config["by"].Choice(RepairKeys().front().choices));
  if ((method_ == Method::kSetDefault) == value_.is_null())
    config.Fail("'value' goes with 'by: set-default', and only with it");
  for (const Config& item : config["only"].List()) only_.push_back(item.Path());
}

std::optional<Json> Repair::ValueFor(const Fault& fault, const Edit& edit) const {
  const FieldPath& path = fault.path;
  const auto covers = [&](const FieldPath& allowed) { return allowed.Covers(path); };
  if (!fault.repairable || path.steps().empty() || edit.new_object.is_null() || !edit.subresource.empty())
    return std::nullopt;
  if (!only_.empty() && std::ranges::none_of(only_, covers)) return std::nullopt;
  const Json& stored = path.Get(edit.old_object);
  const Json& sent = path.Get(edit.new_object);
  switch (method_) {
    case Method::kKeepOld:
      // A whole entry or block is never put back, because it could contain a size.
      if (edit.old_object.is_null() || HoldsMaps(stored) || HoldsMaps(sent) || DecidesStorage(path)) break;
      return std::make_optional<Json>(stored);
    case Method::kKeepSpelling:
      if (stored.is_null() || !IsSameSize(stored, sent)) break;
      return std::make_optional<Json>(stored);
    case Method::kSetDefault:
      if (!sent.is_null() || DecidesStorage(path)) break;
      return std::make_optional<Json>(value_);
    case Method::kWriteQuantity: return AsQuantity(Text(sent));
  }
  return std::nullopt;
}

}  // namespace stateguard
