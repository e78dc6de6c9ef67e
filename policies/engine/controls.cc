#include "policies/engine/controls.h"

#include "policies/core/text.h"
#include "policies/engine/override.h"

namespace stateguard {
namespace {

bool IsDenial(const Finding& finding) { return finding.verdict == Verdict::kDeny; }

bool IsOverridable(const Finding& finding) {
  return IsDenial(finding) && !finding.refused && finding.policy != kOverriderCheck;
}

void Soften(Finding& finding, Verdict at_most, std::string_view note) {
  if (finding.verdict <= at_most) return;
  finding.verdict = at_most;
  finding.note = note;
}

void ApplyMode(Decision& decision) {
  for (Finding& finding : decision.findings) {
    if (decision.mode == Mode::kAudit) Soften(finding, Verdict::kAllow, "audit mode");
    if (decision.mode == Mode::kWarn) Soften(finding, Verdict::kWarn, "warn mode");
    if (decision.mode == Mode::kStrict && finding.data_loss && finding.verdict == Verdict::kWarn &&
        finding.note.empty()) {
      finding.verdict = Verdict::kDeny;
      finding.note = "strict mode";
    }
  }
}

void ApplyOverride(const Json& object, Time now, Decision& decision) {
  const Override wish = ReadOverride(object, now);
  for (Finding& finding : decision.findings) {
    if (!IsOverridable(finding) || !Contains(wish.policies, finding.policy)) continue;
    if (wish.problem.empty()) {
      Soften(finding, Verdict::kWarn, "overridden");
      decision.override_reason = wish.reason;
    } else if (!Contains(decision.hints, wish.problem)) {
      decision.hints.push_back(wish.problem);
    }
  }
}

void ApplyOwnersOverride(const Settings& settings, Time now, Surroundings& surroundings, Decision& decision) {
  const auto& owner = surroundings.owner();
  // Nobody checked who annotated a kind that is not guarded.
  if (!owner || (settings.overriders && owner->target == nullptr)) return;
  const Reading& reading = surroundings.OwnerObject();
  ApplyOverride(reading.first(), now, decision);
  if (reading.status != Reading::Status::kUnavailable) return;
  for (Finding& finding : decision.findings) {
    if (IsOverridable(finding)) Soften(finding, Verdict::kWarn, "its owner could not be read");
  }
}

void AddHints(const std::string& annotated, Decision& decision) {
  std::vector<std::string> ids;
  bool all_repairable = true;
  bool all_overridable = true;
  for (const Finding& finding : decision.findings) {
    if (!IsDenial(finding)) continue;
    all_repairable = all_repairable && finding.repairable;
    all_overridable = all_overridable && IsOverridable(finding);
    if (!Contains(ids, finding.policy)) ids.push_back(finding.policy);
  }
  if (all_repairable)
    decision.hints.push_back(Concat("With the label or annotation ", kRepairSwitch,
                                    "=true, stateguard would repair this edit and let the rest apply."));
  if (all_overridable) {
    decision.hints.push_back(Concat("To override, annotate ", annotated, "with ", kAllowAnnotation, "=", Join(ids, ","),
                                    " and ", kAllowUntilAnnotation, "=<RFC 3339 time>."));
  }
}

}  // namespace

void ApplyControls(const Settings& settings, const Edit& edit, bool by_operator, Surroundings& surroundings,
                   Decision& decision) {
  const auto mode = surroundings.NamespaceMode();
  decision.mode = mode.value_or(std::min(settings.default_mode, Mode::kWarn));
  if (decision.mode == Mode::kOff ||
      (edit.operation == Operation::kDelete && IsTerminating(surroundings.Namespace().first()))) {
    decision = {};
    return;
  }
  for (Finding& finding : decision.findings) {
    if (by_operator && finding.refused && finding.note != kRepairedNote)
      Soften(finding, Verdict::kAllow, "left to Kubernetes");
    if (!mode) Soften(finding, Verdict::kWarn, "its namespace could not be read");
  }
  ApplyMode(decision);
  if (std::ranges::any_of(decision.findings, IsOverridable)) ApplyOverride(edit.latest(), edit.time, decision);
  if (std::ranges::any_of(decision.findings, IsOverridable))
    ApplyOwnersOverride(settings, edit.time, surroundings, decision);

  decision.quiet = by_operator || decision.mode == Mode::kAudit;
  if (!decision.quiet && std::ranges::any_of(decision.gaps, [](const Gap& gap) { return !gap.error.empty(); }))
    decision.verdict = Verdict::kWarn;
  for (Finding& finding : decision.findings) {
    if (by_operator && finding.verdict == Verdict::kWarn && finding.note != kRepairedNote)
      finding.verdict = Verdict::kAllow;
    decision.verdict = std::max(decision.verdict, finding.verdict);
  }
  std::ranges::stable_sort(decision.findings, std::greater(), &Finding::verdict);
  const auto& owner = surroundings.owner();
  if (decision.verdict == Verdict::kDeny)
    AddHints(by_operator && owner ? Concat(owner->type.kind, " ", owner->name, " ") : "", decision);
}

}  // namespace stateguard
