#include "policies/admit/restart_hold.h"

#include <span>

#include "policies/values/text.h"

namespace stateguard {
namespace {

std::span<const PackMatch> PacksOfOwner(Parents& parents) {
  const auto& owner = parents.owner();
  return owner && owner->guarded != nullptr ? std::span(owner->guarded->packs) : std::span<const PackMatch>();
}

// Returns the owner if the restart hold is on for it, or else null.
const Json& HeldOwner(const Settings& settings, Parents& parents) {
  const auto is_never_held = [](const PackMatch& from) { return from.pack->never_held; };
  if (!parents.owner() || std::ranges::any_of(PacksOfOwner(parents), is_never_held)) return Null();
  return settings.hold_restarts || parents.OptedIn(kHoldSwitch) ? parents.OwnerObject().first() : Null();
}

bool IsReleasedByPack(const Json& object, const Edit& edit, Parents& parents) {
  const Pair root{.old_value = &object, .new_value = &object};
  const Context context{.edit = &edit, .cluster = &parents, .root = &root, .entry = &root};
  return std::ranges::any_of(PacksOfOwner(parents), [&](const PackMatch& from) {
    return AnyHolds(from.pack->hold_released_when, context, false) == Truth::kTrue;
  });
}

std::optional<int64_t> ObservedGenerationOf(const Json& owner) {
  std::optional<int64_t> observed = Integer(At(owner, "status", "observedGeneration"));
  if (observed) return observed;
  for (const Json& condition : Items(At(owner, "status", "conditions"))) {
    // Only the Reconciled condition counts, because others may advance before the StatefulSets are written.
    if (const auto own = Integer(At(condition, "observedGeneration")); own && At(condition, "type") == "Reconciled")
      observed = own;
  }
  return observed;
}

// A different control loop may write the condition, and so may report an edit as done when it has only just begun.
bool MayRunAhead(const Json& owner, Time now) {
  if (Integer(At(owner, "status", "observedGeneration")) || At(owner, "metadata", "generation") == 1) return false;
  return std::ranges::any_of(Items(At(owner, "metadata", "managedFields")), [&](const Json& write) {
    const auto time = ParseTime(Text(At(write, "time")));
    return time && now - *time < std::chrono::minutes(1) && At(write, "fieldsV1", "f:spec").is_object();
  });
}

}  // namespace

bool HoldsRestart(const Settings& settings, const Edit& edit, Parents& parents) {
  const Json& owner = HeldOwner(settings, parents);
  const auto generation = Integer(At(owner, "metadata", "generation"));
  if (!generation || IsTerminating(owner) || IsReleasedByPack(owner, edit, parents)) return false;
  if (const auto observed = ObservedGenerationOf(owner))
    return *observed >= *generation && !MayRunAhead(owner, edit.time);
  return ParseInteger(Annotation(edit.old_object, kGenerationStamp)) == generation ||
         Annotation(edit.old_object, kSpecStamp) == DigestOfSpec(owner);
}

std::map<std::string_view, std::string> MissingStamps(const Settings& settings, const Edit& edit, Parents& parents) {
  // An operator that replaces the annotations would drop the stamps.
  std::map<std::string_view, std::string> stamps;
  for (const std::string_view key : {kGenerationStamp, kSpecStamp}) stamps[key] = Annotation(edit.old_object, key);
  if (!Same(At(edit.old_object, "spec", "template"), At(edit.new_object, "spec", "template"))) {
    const Json& owner = HeldOwner(settings, parents);
    const auto generation = Integer(At(owner, "metadata", "generation"));
    if (generation && !ObservedGenerationOf(owner) && parents.NamespaceMode() >= Mode::kEnforce)
      stamps = {{kGenerationStamp, std::to_string(*generation)}, {kSpecStamp, DigestOfSpec(owner)}};
  }
  std::erase_if(stamps, [&](const auto& stamp) {
    return stamp.second.empty() || stamp.second == Annotation(edit.new_object, stamp.first);
  });
  return stamps;
}

}  // namespace stateguard
