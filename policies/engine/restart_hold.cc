#include "policies/engine/restart_hold.h"

#include "policies/core/text.h"

namespace stateguard {
namespace {

// The owner, if the hold is on for it.
const Json& HeldOwner(const Settings& settings, Surroundings& surroundings) {
  const auto& owner = surroundings.owner();
  if (!owner) return Null();
  const Pack* pack = owner->target == nullptr ? nullptr : owner->target->pack;
  if (pack != nullptr && pack->never_held) return Null();
  return settings.hold_restarts || surroundings.OptedIn(kHoldSwitch) ? surroundings.OwnerObject().first() : Null();
}

bool IsReleasedByPack(const Json& object, const Edit& edit, Surroundings& surroundings) {
  const auto& owner = surroundings.owner();
  if (!owner || owner->target == nullptr || owner->target->pack == nullptr) return false;
  const Pair root{.old_value = &object, .new_value = &object};
  const Context context{.edit = &edit, .cluster = &surroundings, .root = &root, .entry = &root};
  return std::ranges::any_of(owner->target->pack->hold_released_when,
                             [&](const Conditions& conditions) { return AllHold(conditions, context); });
}

std::optional<int64_t> ObservedGenerationOf(const Json& owner) {
  return Integer(At(owner, "status", "observedGeneration"));
}

}  // namespace

bool HoldsRestart(const Settings& settings, const Edit& edit, Surroundings& surroundings) {
  const Json& owner = HeldOwner(settings, surroundings);
  const auto generation = Integer(At(owner, "metadata", "generation"));
  if (!generation || IsTerminating(owner) || IsReleasedByPack(owner, edit, surroundings)) return false;
  if (const auto observed = ObservedGenerationOf(owner)) return *observed >= *generation;
  return ParseInteger(Annotation(edit.old_object, kGenerationStamp)) == generation;
}

std::optional<std::string> GenerationStampFor(const Settings& settings, const Edit& edit, Surroundings& surroundings) {
  if (!Same(At(edit.old_object, "spec", "template"), At(edit.new_object, "spec", "template"))) {
    const Json& owner = HeldOwner(settings, surroundings);
    const auto generation = Integer(At(owner, "metadata", "generation"));
    if (generation && !ObservedGenerationOf(owner)) return std::to_string(*generation);
  }
  // An operator that replaces the annotations would drop the stamp.
  const auto stored = Annotation(edit.old_object, kGenerationStamp);
  return stored.empty() ? std::nullopt : std::optional<std::string>(stored);
}

}  // namespace stateguard
