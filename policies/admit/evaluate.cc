#include "policies/admit/evaluate.h"

#include "policies/admit/gap_recorder.h"
#include "policies/admit/indirect_edits.h"
#include "policies/storage/protection.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr size_t kMaxFindingsPerPolicy = 100;

struct EntryFaults {
  Faults faults{};
  bool rule_lacked = false;     // A lookup that the rule made failed.
  bool may_be_excused = false;  // A lookup in an unless condition failed, so the edit may be excused.
};

// The rule runs between the conditions that need no lookup and those that do, so that an edit which
// changes no guarded field costs no API call.
EntryFaults JudgeEntry(const Policy& policy, const Context& context, const GapRecorder& cluster) {
  const auto first_lookup = std::ranges::find_if(policy.when, &Condition::looks_up);
  const auto evaluate = [&](const Condition& condition) {
    return condition.evaluate(context, Side::kLatest, Condition::Skipped::kFails);
  };
  if (!std::all_of(policy.when.begin(), first_lookup,
                   [&](const Condition& condition) { return evaluate(condition).truth == Truth::kTrue; }))
    return {};
  if (AnyHolds(policy.unless, context, false) == Truth::kTrue) return {};
  const size_t failures = cluster.failures();
  Faults faults = policy.rule(context);
  const bool rule_lacked = cluster.failures() > failures;
  if (faults.empty()) return {};
  for (auto condition = first_lookup; condition != policy.when.end(); ++condition) {
    const auto outcome = evaluate(*condition);
    if (outcome.truth != Truth::kTrue) return {};
    for (Fault& fault : faults) {
      if (fault.detail.empty()) fault.detail = outcome.detail;
    }
  }
  const Truth excused = AnyHolds(policy.unless, context, true);
  if (excused == Truth::kTrue) return {};
  return {std::move(faults), rule_lacked, excused == Truth::kUnknown};
}

Verdict ActionOn(const Settings& settings, const ActivePolicy& active, const Fault& fault, const User& user) {
  const bool is_irreversible = (fault.irreversible || active.policy->irreversible) && !active.action_is_set;
  const Verdict action = is_irreversible ? Verdict::kDeny : active.action;
  const bool is_spared = (is_irreversible || fault.spares_service_accounts) && user.IsServiceAccount() &&
                         !settings.deployers.Includes(user);
  return is_spared || fault.only_warns ? std::min(action, Verdict::kWarn) : action;
}

// Works out how severe a finding is. AddMessage adds the text later.
Finding RateFault(const Settings& settings, const ActivePolicy& active, const EntryFaults& entry, const Fault& fault,
                  const User& user, Truth softened) {
  const Policy& policy = *active.policy;
  const Verdict action = ActionOn(settings, active, fault, user);
  const bool irreversible = fault.irreversible || policy.irreversible;
  const std::string_view denied_since = irreversible && !active.action_is_set ? "0.3" : fault.denied_since;
  const bool doubtful =
      (entry.rule_lacked && !fault.self_evident) || entry.may_be_excused || softened == Truth::kUnknown;
  return {.action = softened == Truth::kTrue ? std::min(action, Verdict::kWarn) : action,
          .data_loss = policy.data_loss && softened != Truth::kTrue,
          .refused = policy.refused_by_kubernetes,
          .unconfirmed = doubtful && !policy.refused_by_kubernetes,
          .too_new = active.too_new || IsHeldBack(settings, policy, fault.since),
          .denial_too_new = IsHeldBack(settings, policy, denied_since),
          .irreversible = irreversible,
          .of_protect_label = fault.protection != Fault::Protection::kNone,
          .own_protect_label = fault.protection == Fault::Protection::kOwnLabel};
}

std::string ProtectorOfLoss(const Fault& fault, const Context& context) {
  if (fault.protected_by) return *fault.protected_by;
  const Edit& edit = *context.edit;
  if (edit.operation == Operation::kScan) return "";
  // The protect label on the stored object counts, so removing it takes a separate edit.
  const Json& protector = ProtectorOf(context.storage(), fault.ns.empty() ? edit.ns : fault.ns, edit.stored());
  return protector.is_null() ? NameProtector(context.storage(), edit.ns, Look(context, "claims").objects)
                             : KindAndName(protector);
}

// Reports whether the data is marked as disposable, and nothing protects it.
bool IsLossMeant(const Finding& finding, const Fault& fault, const Context& context, ClusterReader& cluster) {
  if (!finding.data_loss || finding.refused || fault.protection != Fault::Protection::kNone) return false;
  const Edit& edit = *context.edit;
  const Storage storage{&cluster, context.facts, edit.time};
  return IsDisposable(storage, fault.ns.empty() ? edit.own_namespace() : fault.ns, edit.latest()) &&
         fault.trashed_claims.empty() && ProtectorOfLoss(fault, context).empty();
}

// The protect label on a PV covers its PVC only since 0.3, so policiesAsOf can hold that back.
void HoldBackProtectionByVolume(const Settings& settings, const Policy& policy, const Edit& edit, Finding& finding) {
  if (finding.protected_by.starts_with(VolumeType().kind + " ") && !edit.IsOf(VolumeType()) &&
      IsHeldBack(settings, policy, "0.3"))
    finding.protected_by.clear();
}

Finding AddMessage(Finding finding, const Policy& policy, const Fault& fault, const Context& context) {
  const std::string remedy = fault.remedy.empty() ? policy.remedy.Render(context, fault) : fault.remedy;
  finding.policy = policy.id;
  finding.category = policy.category;
  finding.path = fault.path;
  finding.ns = fault.ns;
  if (finding.data_loss) finding.protected_by = Printable(ProtectorOfLoss(fault, context));
  finding.change = Printable(policy.change.source().empty() ? fault.change : policy.change.Render(context, fault));
  finding.harm = Printable(policy.harm.Render(context, fault));
  finding.detail = Printable(fault.detail);
  finding.remedy = Printable(fault.revise_remedy ? fault.revise_remedy(remedy) : remedy);
  finding.fate = Printable(fault.fate);
  if (fault.afterwards || context.edit->operation == Operation::kDelete) {
    finding.afterwards =
        Printable(Trim(Concat(fault.afterwards.value_or(""), " ", policy.afterwards.Render(context, fault))));
  }
  for (const Json* claim : fault.trashed_claims) finding.trashed_claims.push_back(*claim);
  if (policy.repair) finding.repair = policy.repair->ValueFor(fault, *context.edit);
  return finding;
}

// Reports whether one of the kind's own packs, which run first, has reported the field or one of its parents.
bool IsReported(const Evaluation& evaluation, const FieldPath& path) {
  return std::ranges::any_of(evaluation.reported_by_own_packs, [&](const FieldPath& reported) {
    return reported.steps().empty() ? path.steps().empty() : reported.Covers(path);
  });
}

// An irreversible fault is never left to a pack, since no pack covers the snapshots that are deleted with its kind.
bool IsLeftToOthers(const Evaluation& evaluation, const Fault& fault, const Context& context) {
  return !fault.irreversible && (context.IsLeftToPack(fault.path) || IsReported(evaluation, fault.path));
}

std::vector<const Json*> ClaimsOfVolumes(const Pack& pack, const Context& object) {
  std::vector<const Json*> claims;
  for (const auto& volume : pack.volumes) {
    ForEachEntry(*volume, object, [&](const Context& entry) {
      std::ranges::copy(Look(entry, "claims").objects, std::back_inserter(claims));
    });
  }
  return claims;
}

void RunPolicy(const Settings& settings, const GuardedKind& guarded, const ActivePolicy& active, Context object,
               Evaluation& evaluation) {
  const Policy& policy = *active.policy;
  ClusterReader& unrecorded = *object.cluster;
  GapRecorder cluster(unrecorded, policy.id, evaluation.gaps);
  object.cluster = &cluster;
  const bool defers = policy.with_packs == Policy::WithPacks::kWhereSilent;
  if (defers) object.left_to_pack = guarded.described;
  object.operator_upgrades = guarded.match.upgrades;
  // Each severity has its own count, so that many mild findings cannot hide a bad one.
  std::map<std::tuple<Verdict, bool, bool>, size_t> counts;
  const auto judge = [&](const Context& context) {
    const EntryFaults entry = JudgeEntry(policy, context, cluster);
    if (entry.faults.empty()) return;
    const Truth softened = AnyHolds(policy.warn_when, context, true);
    for (const Fault& fault : entry.faults) {
      if (defers && IsLeftToOthers(evaluation, fault, context)) continue;
      Finding weight = RateFault(settings, active, entry, fault, context.edit->user, softened);
      if (IsLossMeant(weight, fault, context, unrecorded)) continue;
      if (++counts[{weight.action, weight.data_loss, weight.unconfirmed}] > kMaxFindingsPerPolicy) {
        ++evaluation.omitted;
        continue;
      }
      Finding finding = AddMessage(std::move(weight), policy, fault, context);
      HoldBackProtectionByVolume(settings, policy, *context.edit, finding);
      if (!active.pack->matches_unguarded) evaluation.reported_by_own_packs.push_back(finding.path);
      evaluation.findings.push_back(Share(std::move(finding)));
    }
  };
  if (policy.each) {
    ForEachEntry(*policy.each, object, judge);
  } else {
    judge(object);
  }
}

// Both sides of an edit as one pack's operator understands them.
class EffectiveEdit {
 public:
  EffectiveEdit(const Pack& pack, const Edit& edit)
      : old_(Effective(pack.effective, edit.old_object, edit)), new_(Effective(pack.effective, edit.new_object, edit)) {
    const Json& before = old_ ? *old_ : edit.old_object;
    // A client may send any status, or none. The stored one is what the operator wrote.
    if (before.is_object() && edit.new_object.is_object() &&
        At(before, "status") != At(new_ ? *new_ : edit.new_object, "status"))
      (new_ ? *new_ : new_.emplace(edit.new_object))["status"] = At(before, "status");
    root_ = {.old_value = &before,
             .new_value = new_ ? &*new_ : &edit.new_object,
             .in_old = !edit.old_object.is_null(),
             .in_new = !edit.new_object.is_null()};
  }
  EffectiveEdit(const EffectiveEdit&) = delete;
  EffectiveEdit& operator=(const EffectiveEdit&) = delete;

  [[nodiscard]] const Pair& root() const { return root_; }
  Memo& memo() { return memo_; }

 private:
  std::optional<Json> old_;
  std::optional<Json> new_;
  Pair root_;
  Memo memo_;
};

}  // namespace

Evaluation Evaluate(const Catalog& catalog, const GuardedKind& guarded, const Edit& edit, ClusterReader& cluster,
                    const PolicyFilter& wanted) {
  Evaluation evaluation;
  std::map<const Pack*, EffectiveEdit> effective;
  // A review is parsed without its pod template if the template runs no engine and the edit leaves its files alone.
  const bool lacks_pods = edit.IsOf(StatefulSetType()) && PodSpecOf(edit.latest()).is_null();
  for (const ActivePolicy& active : guarded.policies) {
    if (!Contains(active.policy->operations, edit.operation) || !wanted(active)) continue;
    if (lacks_pods && active.policy->NeedsEngine()) continue;
    const Pack* pack = active.pack;
    EffectiveEdit& sides = effective.try_emplace(pack, *pack, edit).first->second;
    const Pair& root = sides.root();
    RunPolicy(catalog.settings(), guarded, active,
              {.edit = &edit,
               .cluster = &cluster,
               .root = &root,
               .entry = &root,
               .lookups = &pack->lookups,
               .name_labels = guarded.name_labels,
               .facts = &catalog.storage_facts(),
               .engines = &catalog.engines(),
               .memo = &sides.memo(),
               .declared_claims = [pack](const Context& object) { return ClaimsOfVolumes(*pack, object); },
               .findings_of_delete =
                   [&catalog](const Context& cause, const Json& object) {
                     return JudgeIndirectDelete(catalog, *cause.edit, object, *cause.cluster);
                   }},
              evaluation);
  }
  return evaluation;
}

}  // namespace stateguard
