#include "policies/admit/hints.h"

#include "policies/admit/rule_on.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the suffix that makes a kind unambiguous for kubectl. A one-word kind, such as Cluster, may also be another
// operator's.
std::string GroupSuffix(const Catalog& catalog, const std::string& group, const std::string& kind) {
  const auto capitals = std::ranges::count_if(kind, [](char c) { return c >= 'A' && c <= 'Z'; });
  const auto same_name =
      std::ranges::count_if(catalog.kinds(), [&](const auto& entry) { return entry.first.second == kind; });
  const bool is_clear = capitals > 1 && same_name == 1 && catalog.Listed(group, kind) != nullptr;
  return !IsCustomGroup(group) || is_clear ? "" : "." + group;
}

std::string OverrideHint(const Catalog& catalog, const Edit& edit, const std::vector<std::string>& ids,
                         const std::optional<Owner>& owner) {
  // An edit from two manifests has no user. Its override ends at a midnight, because the edit may wait for a merge, and
  // the same input should give the same report.
  const bool is_offline = edit.user.name.empty();
  const std::string until =
      FormatTime(is_offline ? std::chrono::floor<std::chrono::days>(edit.time) + std::chrono::days(2)
                            : edit.time + std::chrono::hours(2));
  if (!owner && (edit.operation == Operation::kCreate || (is_offline && edit.operation == Operation::kUpdate))) {
    return Concat("To override, add to the manifest's annotations: {", kAllowAnnotation, ": \"", Join(ids, ","), "\", ",
                  kAllowUntilAnnotation, ": \"", until, "\"}");
  }
  std::vector<std::string> arguments = {
      "annotate", "--overwrite", Concat(Lower(edit.kind), GroupSuffix(catalog, edit.group, edit.kind), "/", edit.name)};
  if (owner) {
    const ResourceType& type = owner->type;
    arguments = {"annotate", type.kind + GroupSuffix(catalog, type.group, type.kind), owner->name, "--overwrite"};
  }
  arguments.push_back(Concat(kAllowAnnotation, "=", Join(ids, ",")));
  arguments.push_back(Concat(kAllowUntilAnnotation, "=", until));
  return Concat(is_offline ? "To override: " : "To override for two hours: ", Kubectl(edit.ns, arguments));
}

}  // namespace

std::vector<std::string> HintsFor(const Catalog& catalog, const Edit& edit, const Rulings& rulings,
                                  const std::optional<Owner>& owner) {
  std::vector<std::string> ids;
  bool all_repairable = true;
  bool all_overridable = true;
  for (const Ruling& ruling : rulings) {
    // The command replaces the annotation, so it repeats what is overridden already.
    if (!ruling.denies() && ruling.reason != Ruling::Reason::kOverridden) continue;
    if (!Contains(ids, ruling.finding->policy)) ids.push_back(ruling.finding->policy);
    if (!ruling.denies()) continue;
    all_repairable = all_repairable && ruling.finding->repair;
    all_overridable = all_overridable && IsOverridable(ruling);
  }
  std::vector<std::string> hints;
  if (all_repairable) {
    hints.push_back(Concat("With the label or annotation ", kRepairSwitch,
                           "=true, stateguard would repair this edit and let the rest apply."));
  }
  if (all_overridable) hints.push_back(OverrideHint(catalog, edit, ids, owner));
  return hints;
}

}  // namespace stateguard
