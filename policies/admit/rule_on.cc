#include "policies/admit/rule_on.h"

#include "policies/admit/override.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using Reason = Ruling::Reason;

Ruling AtMost(Ruling ruling, Verdict verdict, bool applies, Reason reason) {
  return applies && ruling.verdict > verdict ? Ruling{std::move(ruling.finding), verdict, reason} : ruling;
}

bool TakesOverride(const Finding& finding) { return !finding.refused && finding.policy != kOverriderCheck; }

Ruling RuleInMode(FindingPtr finding, const RulingInputs& inputs, Mode mode) {
  const Finding& found = *finding;
  if (inputs.repaired && found.repair) return {std::move(finding), Verdict::kWarn, Reason::kRepaired};

  Ruling ruling{std::move(finding), found.action};
  ruling = AtMost(ruling, Verdict::kWarn, found.denial_too_new, Reason::kTooNew);
  if (mode == Mode::kStrict && found.data_loss && ruling.verdict == Verdict::kWarn)
    ruling = {ruling.finding, Verdict::kDeny, Reason::kStrictMode};
  if (!found.protected_by.empty() && ruling.verdict == Verdict::kWarn)
    ruling = {ruling.finding, Verdict::kDeny, Reason::kProtected};
  ruling = AtMost(ruling, Verdict::kAllow, inputs.by_operator && found.refused, Reason::kLeftToKubernetes);
  ruling = AtMost(ruling, Verdict::kWarn, !inputs.mode_known, Reason::kNamespaceUnread);
  ruling = AtMost(ruling, Verdict::kAllow, mode == Mode::kAudit && !found.notice, Reason::kAuditMode);
  ruling = AtMost(ruling, Verdict::kWarn, mode == Mode::kWarn, Reason::kWarnMode);
  ruling = AtMost(ruling, Verdict::kWarn, found.unconfirmed, Reason::kLookupFailed);
  ruling = AtMost(ruling, Verdict::kWarn, found.too_new, Reason::kTooNew);
  if (ruling.denies() && TakesOverride(found)) {
    ruling = AtMost(ruling, Verdict::kWarn, Contains(inputs.overridden, found.policy), Reason::kOverridden);
    ruling = AtMost(ruling, Verdict::kWarn, inputs.owner_unread && !found.own_protect_label, Reason::kOwnerUnread);
  }
  // An operator does not read warnings, so it gets none.
  if (inputs.by_operator && ruling.verdict == Verdict::kWarn) ruling.verdict = Verdict::kAllow;
  return ruling;
}

}  // namespace

bool IsOverridable(const Ruling& ruling) { return ruling.enforced == Verdict::kDeny && TakesOverride(*ruling.finding); }

Ruling RuleOn(FindingPtr finding, const RulingInputs& inputs) {
  Ruling ruling = RuleInMode(std::move(finding), inputs, inputs.mode);
  ruling.enforced =
      inputs.mode < Mode::kEnforce ? RuleInMode(ruling.finding, inputs, Mode::kEnforce).verdict : ruling.verdict;
  return ruling;
}

}  // namespace stateguard
