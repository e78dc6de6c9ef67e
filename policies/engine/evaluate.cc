#include "policies/engine/evaluate.h"

#include "policies/core/text.h"

namespace stateguard {
namespace {

constexpr size_t kMaxFindingsPerPolicy = 100;

// Notes each read that the cluster did not answer.
class GapRecorder final : public ClusterReader {
 public:
  GapRecorder(ClusterReader& cluster, const Policy& policy, std::vector<Gap>& gaps)
      : cluster_(&cluster), policy_(&policy), gaps_(&gaps) {}

  Reading Read(const Query& query) override {
    Reading reading = cluster_->Read(query);
    if (reading.found() || reading.absent() || recorded_) return reading;
    recorded_ = true;
    gaps_->push_back(
        {policy_->id, query.name == "*" ? query.type.kind : Concat(query.type.kind, " ", query.name), reading.error});
    return reading;
  }

  std::optional<Version> ServerVersion() override { return cluster_->ServerVersion(); }

 private:
  ClusterReader* cluster_;
  const Policy* policy_;
  std::vector<Gap>* gaps_;
  bool recorded_ = false;
};

bool AnyHolds(const std::vector<Conditions>& alternatives, const Context& context, bool with_lookups) {
  return std::ranges::any_of(alternatives, [&](const Conditions& conditions) {
    return std::ranges::any_of(conditions, &Condition::looks_up) == with_lookups &&
           AllHold(conditions, context, Side::kLatest, Condition::Unknown::kFindsNothing);
  });
}

// The rule runs between the conditions that need no look-up and those that do, so that an edit which
// changes no guarded field costs no API call.
Findings JudgeEntry(const Policy& policy, const Context& context) {
  const auto first_lookup = std::ranges::find_if(policy.when, &Condition::looks_up);
  const auto evaluate = [&](const Condition& condition) {
    return condition.Evaluate(context, Side::kLatest, Condition::Unknown::kFails);
  };
  if (!std::all_of(policy.when.begin(), first_lookup,
                   [&](const Condition& condition) { return evaluate(condition).holds; }))
    return {};
  if (AnyHolds(policy.unless, context, false)) return {};
  Findings findings = policy.rule(context);
  if (findings.empty()) return {};
  for (auto condition = first_lookup; condition != policy.when.end(); ++condition) {
    const auto outcome = evaluate(*condition);
    if (!outcome.holds) return {};
    for (Finding& finding : findings) {
      if (finding.detail.empty()) finding.detail = outcome.detail;
    }
  }
  return AnyHolds(policy.unless, context, true) ? Findings() : findings;
}

void Complete(Finding& finding, const ActivePolicy& active, const Context& context) {
  const Policy& policy = *active.policy;
  const bool softened = AnyHolds(policy.warn_when, context, false) || AnyHolds(policy.warn_when, context, true);
  finding.policy = policy.id;
  finding.verdict = softened ? std::min(active.action, Verdict::kWarn) : active.action;
  finding.data_loss = policy.data_loss && !softened;
  finding.refused = policy.refused_by_kubernetes;
  finding.repairable = policy.repair && policy.repair->ValueFor(finding, *context.edit).has_value();
  finding.harm = policy.harm.Render(context, finding);
  if (finding.remedy.empty()) finding.remedy = policy.remedy.Render(context, finding);
  if (!policy.change.source().empty()) finding.change = policy.change.Render(context, finding);
}

void RunPolicy(const ActivePolicy& active, Context object, Evaluation& evaluation) {
  GapRecorder cluster(*object.cluster, *active.policy, evaluation.gaps);
  object.cluster = &cluster;
  const size_t limit = evaluation.findings.size() + kMaxFindingsPerPolicy;
  const auto judge = [&](const Context& context) {
    for (Finding& finding : JudgeEntry(*active.policy, context)) {
      if (evaluation.findings.size() >= limit) {
        ++evaluation.omitted;
        continue;
      }
      Complete(finding, active, context);
      evaluation.findings.push_back(std::move(finding));
    }
  };
  if (active.policy->each) {
    ForEachEntry(*active.policy->each, object, judge);
  } else {
    judge(object);
  }
}

// Both sides of an edit as one pack's operator understands them.
struct EffectiveEdit {
  EffectiveEdit(const Pack& pack, const Edit& edit)
      : old_object(edit.old_object.is_null() ? Json() : Effective(pack.effective, edit.old_object, edit)),
        new_object(edit.new_object.is_null() ? Json() : Effective(pack.effective, edit.new_object, edit)) {
    // A client may send any status, or none. The stored one is what the operator wrote.
    if (old_object.is_object() && new_object.is_object()) new_object["status"] = At(old_object, "status");
  }

  Json old_object;
  Json new_object;
};

}  // namespace

Evaluation Evaluate(const Target& target, const Edit& edit, ClusterReader& cluster, const PolicyFilter& wanted) {
  Evaluation evaluation;
  const Pack* pack = nullptr;
  std::optional<EffectiveEdit> effective;
  for (const ActivePolicy& active : target.policies) {
    if (!Contains(active.policy->operations, edit.operation) || !wanted(active)) continue;
    if (!effective || pack != active.pack) effective.emplace(*active.pack, edit);
    pack = active.pack;
    const Pair root{.old_value = &effective->old_object,
                    .new_value = &effective->new_object,
                    .in_old = !edit.old_object.is_null(),
                    .in_new = !edit.new_object.is_null()};
    RunPolicy(active,
              {.edit = &edit, .cluster = &cluster, .root = &root, .entry = &root, .lookups = &active.pack->lookups},
              evaluation);
  }
  return evaluation;
}

}  // namespace stateguard
