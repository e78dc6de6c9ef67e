#include "policies/admit/override.h"

#include "policies/values/text.h"

namespace stateguard {

Override ReadOverride(const Json& object, Time now) {
  constexpr size_t kMaxReasonBytes = 256;
  constexpr std::chrono::days kLongest(7);
  Override result{Split(Annotation(object, kAllowAnnotation), ','),
                  OneLine(Annotation(object, kAllowReasonAnnotation), kMaxReasonBytes), ""};
  const auto text = Trim(Annotation(object, kAllowUntilAnnotation));
  const auto until = ParseTime(text);
  const auto reject = [&](const std::string& cause) {
    result.problem = Concat("The override does not count: ", kAllowUntilAnnotation, " ", cause, ".");
  };
  if (text.empty()) {
    reject("is missing");
  } else if (!until) {
    reject("is not an RFC 3339 time such as " + FormatTime(now + std::chrono::hours(1)));
  } else if (*until <= now) {
    reject("passed at " + FormatTime(*until));
  } else if (*until > now + kLongest) {
    reject("is more than 7 days ahead");
  }
  return result;
}

std::optional<Finding> CheckOverrider(const Settings& settings, const Edit& edit) {
  // An edit from two manifests has no user to check.
  if (!settings.overriders || edit.user.name.empty() || settings.overriders->Includes(edit.user)) return std::nullopt;
  if (IsSwitchedOn(edit.old_object, kProtectSwitch) && edit.operation == Operation::kUpdate &&
      !IsSwitchedOn(edit.new_object, kProtectSwitch)) {
    return Finding{.policy = std::string(kOverriderCheck),
                   .change = Concat(kProtectSwitch, " taken off"),
                   .harm = Concat(Show(edit.user.name), " may not take a protection off."),
                   .remedy = "Ask one of the overriders in stateguard's settings to do it."};
  }
  // Removing an override, or restoring one that has expired, grants nothing.
  const auto until = ParseTime(Trim(Annotation(edit.new_object, kAllowUntilAnnotation)));
  if (!until || *until <= edit.time) return std::nullopt;
  const auto granted = Split(Annotation(edit.old_object, kAllowAnnotation), ',');
  const auto granted_until = ParseTime(Trim(Annotation(edit.old_object, kAllowUntilAnnotation)));
  const auto is_granted = [&](const std::string& id) { return Contains(granted, id) && granted_until >= until; };
  if (std::ranges::all_of(Split(Annotation(edit.new_object, kAllowAnnotation), ','), is_granted)) return std::nullopt;
  return Finding{.policy = std::string(kOverriderCheck),
                 .path = FieldPath::Parse("metadata.annotations").Field(kAllowAnnotation),
                 .change = Show(Annotation(edit.new_object, kAllowAnnotation)),
                 .harm = Concat(Show(edit.user.name), " may not write an override."),
                 .remedy = "Ask one of the overriders in stateguard's settings to write the annotations."};
}

}  // namespace stateguard
