#include "policies/admit/settle.h"

#include "policies/admit/hints.h"
#include "policies/admit/notices.h"
#include "policies/admit/override.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A finding, and the mode of the namespace whose data it is about.
struct Placed {
  FindingPtr finding;
  std::optional<Mode> mode;
};

// The mode is also `off` in a namespace that is not guarded, and for a delete in a namespace that is terminating.
std::optional<Mode> ModeIn(const std::string& ns, const Settings& settings, const Edit& edit, Parents& parents) {
  const bool is_unguarded = ns != edit.ns && (ns == "kube-system" || Contains(settings.exempt_namespaces, ns));
  if (is_unguarded || (edit.operation == Operation::kDelete && IsTerminating(parents.Namespace(ns).first())))
    return Mode::kOff;
  return parents.NamespaceMode(ns);
}

Mode ModeOrFallback(std::optional<Mode> mode, const Settings& settings) {
  return mode.value_or(std::min(settings.default_mode, Mode::kWarn));
}

Rulings RuleOnAll(const std::vector<Placed>& findings, RulingInputs inputs, const Settings& settings) {
  Rulings rulings;
  for (const auto& [finding, mode] : findings) {
    inputs.mode = ModeOrFallback(mode, settings);
    inputs.mode_known = mode.has_value();
    if (inputs.mode != Mode::kOff) rulings.push_back(RuleOn(finding, inputs));
  }
  std::ranges::stable_sort(rulings, std::greater(),
                           [](const Ruling& ruling) { return std::pair(ruling.verdict, ruling.enforced); });
  return rulings;
}

// Applies the override on `object`, or adds a hint that says why it does not count.
void TakeOverride(const Json& object, Time now, RulingInputs& inputs, Decision& decision) {
  const Override written = ReadOverride(object, now);
  const auto is_meant = [&](const Ruling& ruling) {
    return IsOverridable(ruling) && Contains(written.policies, ruling.finding->policy);
  };
  if (std::ranges::none_of(decision.rulings, is_meant)) return;
  if (written.problem.empty()) {
    inputs.overridden.insert(inputs.overridden.end(), written.policies.begin(), written.policies.end());
    decision.override_reason = written.reason;
  } else if (!Contains(decision.hints, written.problem)) {
    decision.hints.push_back(written.problem);
  }
}

// If `overriders` is set, an override on an unguarded kind is not trusted, because nobody checked who wrote it.
bool TrustsOwner(const Settings& settings, Parents& parents) {
  const auto& owner = parents.owner();
  return owner && (!settings.overriders || owner->guarded != nullptr);
}

}  // namespace

Decision Settle(const Catalog& catalog, const Edit& edit, Evaluation evaluation, RulingInputs known, Parents& parents) {
  const Settings& settings = catalog.settings();
  std::vector<Placed> findings;
  Mode strictest =
      evaluation.findings.empty() ? ModeOrFallback(ModeIn(edit.ns, settings, edit, parents), settings) : Mode::kOff;
  for (const FindingPtr& finding : evaluation.findings) {
    findings.push_back({finding, ModeIn(finding->ns.empty() ? edit.ns : finding->ns, settings, edit, parents)});
    strictest = std::max(strictest, ModeOrFallback(findings.back().mode, settings));
  }
  if (strictest == Mode::kOff) return {};

  Decision decision{.rulings = RuleOnAll(findings, known, settings),
                    .omitted = evaluation.omitted,
                    .gaps = std::move(evaluation.gaps),
                    .mode = strictest,
                    .quiet = known.by_operator || strictest == Mode::kAudit};
  const auto may_be_overridden = [&] { return std::ranges::any_of(decision.rulings, IsOverridable); };
  if (may_be_overridden()) {
    TakeOverride(edit.latest(), edit.time, known, decision);
    decision.rulings = RuleOnAll(findings, known, settings);
  }
  // The owner is read only if it could still make a difference.
  if (may_be_overridden() && TrustsOwner(settings, parents)) {
    TakeOverride(parents.OwnerObject().first(), edit.time, known, decision);
    known.owner_unread = parents.OwnerObject().unavailable();
    decision.rulings = RuleOnAll(findings, known, settings);
  }
  if (!decision.rulings.empty()) decision.verdict = decision.rulings.front().verdict;
  if (decision.verdict == Verdict::kDeny) {
    std::ranges::move(TypoHints(catalog, edit, parents), std::back_inserter(decision.hints));
    std::ranges::move(HintsFor(catalog, edit, decision.rulings, known.by_operator ? parents.owner() : std::nullopt),
                      std::back_inserter(decision.hints));
  }
  if (!decision.quiet && std::ranges::any_of(decision.gaps, &Gap::failed))
    decision.verdict = std::max(decision.verdict, Verdict::kWarn);
  return decision;
}

}  // namespace stateguard
