#include "policies/rules/guarded_field.h"

#include "policies/storage/claims.h"
#include "policies/values/text.h"

namespace stateguard {

Keys WithGuardedFieldKeys(const Keys& keys) {
  Keys all = {
      {"path", "string[]", "The guarded field.", true},
      ValueTypeKey(),
      {"default", "any", "What an absent field means."},
      {"applied", "evidence[]",
       "Where the value in effect can be seen. An edit that returns to it passes, and the first that is found replaces "
       "the old value."},
  };
  all.insert(all.end(), keys.begin(), keys.end());
  return all;
}

GuardedField::GuardedField(const Config& config, Binder& binder, ValueType default_type)
    : paths_(binder.Paths(config["path"])),
      type_(LoadValueType(config, default_type)),
      default_(config["default"].value()),
      applied_(LoadApplied(config, binder, type_)) {}

std::vector<Pair> GuardedField::Edited(const Context& context) const {
  std::vector<Pair> edited;
  for (const FieldPath& path : paths_) {
    for (Pair& pair : Changes(context.Base(path), path)) {
      if (pair.old_value->is_null()) pair.old_value = &default_;
      if (pair.new_value->is_null()) pair.new_value = &default_;
      edited.push_back(std::move(pair));
    }
  }
  return edited;
}

std::vector<Pair> GuardedField::Changed(const Context& context) const {
  std::vector<Pair> changes = Edited(context);
  std::erase_if(changes, [&](const Pair& pair) { return Equal(type_, *pair.old_value, *pair.new_value); });
  return changes;
}

bool GuardedField::Reverts(const Pair& change, const Context& context) const {
  return std::ranges::any_of(applied_, [&](const Evidence& evidence) {
    const auto values = evidence.Values(context, change.path);
    const auto shown_by_all = [&](const Json& wanted) {
      return std::ranges::all_of(values, [&](const Json& value) {
        if (MayEqual(type_, value.is_null() ? default_ : value, wanted)) return true;
        // If the owner names no StorageClass, its PVC names the default one.
        return type_ == ValueType::kStorageClass && wanted.is_null() && Same(value, DefaultClassName(*context.cluster));
      });
    };
    return !values.empty() && shown_by_all(*change.new_value) && !shown_by_all(*change.old_value);
  });
}

Json GuardedField::Baseline(const Pair& change, const Context& context) const {
  for (const Evidence& evidence : applied_) {
    Json largest;
    for (Json& value : evidence.Values(context, change.path)) {
      if (value.is_null() || Compare(type_, *change.new_value, value) == std::partial_ordering::unordered) continue;
      if (largest.is_null() || std::is_gt(Compare(type_, value, largest))) largest = std::move(value);
    }
    // If the two are equal, the old spelling is used, because it is the one that the user knows.
    if (!largest.is_null()) return MayEqual(type_, largest, *change.old_value) ? *change.old_value : largest;
  }
  return *change.old_value;
}

std::vector<GuardedField::Move> GuardedField::Moves(const Context& context, std::partial_ordering direction) const {
  std::vector<Move> moves;
  for (Pair& change : Changed(context)) {
    Json baseline = Baseline(change, context);
    if (Compare(type_, *change.new_value, baseline) == direction && !Reverts(change, context)) {
      moves.push_back({std::move(change), std::move(baseline)});
    }
  }
  return moves;
}

Fault GuardedField::Move::ToFault() const {
  Fault fault = stateguard::Changed(change);
  if (!Same(baseline, *change.old_value)) {
    fault.before = Show(baseline);
    fault.detail = Concat("The value in effect is ", fault.before, ".");
  }
  return fault;
}

}  // namespace stateguard
