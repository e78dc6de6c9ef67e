#include "policies/admit/decide.h"

#include "policies/admit/indirect_edits.h"
#include "policies/admit/notices.h"
#include "policies/admit/override.h"
#include "policies/admit/redaction.h"
#include "policies/admit/restart_hold.h"
#include "policies/admit/settle.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Reports whether an update changes nothing but status and bookkeeping metadata.
bool ChangesNothing(const Edit& edit) {
  const auto covered_by = [](const Json& one, const Json& other) {
    return std::ranges::all_of(Members(one), [&](const auto& member) {
      return member.first == "metadata" || member.first == "status" || Same(member.second, At(other, member.first));
    });
  };
  // kubectl's last-applied annotation is ignored here, as it is when a review is parsed.
  const auto marks = [](const Json& object) {
    Json::object_t annotations = Members(At(object, "metadata", "annotations"));
    annotations.erase(std::string(kLastApplied));
    return Json::array({Members(At(object, "metadata", "labels")), annotations});
  };
  return edit.operation == Operation::kUpdate && covered_by(edit.old_object, edit.new_object) &&
         covered_by(edit.new_object, edit.old_object) && Same(marks(edit.old_object), marks(edit.new_object));
}

bool IsRefused(const FindingPtr& finding) { return finding->refused; }
bool HasRepair(const FindingPtr& finding) { return finding->repair.has_value(); }

// One edit of a guarded object, in one phase.
class Request {
 public:
  Request(const Catalog& catalog, const GuardedKind& guarded, const Edit& edit, ClusterReader& cluster,
          ModeMemory& modes)
      : catalog_(catalog),
        guarded_(guarded),
        edit_(edit),
        parents_(catalog, edit, cluster, modes),
        by_operator_(IsByOperator(catalog, edit, parents_)) {}

  Decision Mutate() {
    const auto early = [](const ActivePolicy& active) { return active.policy->RunsEarly(); };
    Evaluation evaluation = Evaluate(catalog_, guarded_, edit_, parents_, early);
    Json patched;
    if (std::ranges::any_of(evaluation.findings, HasRepair) && parents_.NamespaceMode() >= Mode::kEnforce &&
        (settings().repair || parents_.OptedIn(kRepairSwitch))) {
      patched = MakeRepairs(early, evaluation.findings);
    }
    const bool repaired = !patched.is_null();
    // The validating phase reports the rest.
    if (!repaired) std::erase_if(evaluation.findings, std::not_fn(IsRefused));
    // No validating phase follows a refusal. Whoever works around it must also hear of the edit's other problems.
    if (!repaired && !by_operator_ && !evaluation.findings.empty()) {
      Evaluation rest = Evaluate(catalog_, guarded_, edit_, parents_, [&](const ActivePolicy& active) {
        return !active.policy->RunsEarly() && IsValidating(active);
      });
      std::ranges::move(rest.findings, std::back_inserter(evaluation.findings));
      std::ranges::move(rest.gaps, std::back_inserter(evaluation.gaps));
      evaluation.omitted += rest.omitted;
    }
    if (by_operator_ && CanHold()) Stamp(patched);
    Decision decision = Conclude(std::move(evaluation), repaired);
    if (decision.verdict != Verdict::kDeny) decision.patched = std::move(patched);
    return decision;
  }

  Decision Validate() {
    const PolicyFilter wanted = [this](const ActivePolicy& active) { return IsValidating(active); };
    Evaluation evaluation = Evaluate(catalog_, guarded_, edit_, parents_, wanted);
    JudgeAsEditOfData(catalog_, guarded_, edit_, parents_, wanted, evaluation);
    Findings& findings = evaluation.findings;
    if (!by_operator_) {
      if (auto finding = CheckOverrider(settings(), edit_)) findings.push_back(Share(std::move(*finding)));
      std::ranges::move(NoticeTypos(catalog_, edit_), std::back_inserter(findings));
    } else if (!std::ranges::all_of(findings, IsRefused) && !HoldsRestart(settings(), edit_, parents_)) {
      std::erase_if(findings, std::not_fn(IsRefused));
      evaluation.omitted = 0;
    }
    return Conclude(std::move(evaluation), false);
  }

 private:
  [[nodiscard]] const Settings& settings() const { return catalog_.settings(); }

  [[nodiscard]] bool IsValidating(const ActivePolicy& active) const {
    const Policy& policy = *active.policy;
    if (policy.kind->holds_operators) return by_operator_;
    if (policy.spares_operators && IsNamedAsOperator(settings(), edit_.user)) return false;
    if (active.beyond_its_pack && IsControllersCleanup(catalog_, edit_)) return false;
    return active.action != Verdict::kAllow && (!by_operator_ || policy.refused_by_kubernetes);
  }

  [[nodiscard]] bool CanHold() const {
    return !edit_.new_object.is_null() && std::ranges::any_of(guarded_.policies, [](const ActivePolicy& active) {
      return active.policy->kind->holds_operators;
    });
  }

  // Returns the repaired object, and leaves the repaired findings in `findings`. If the edit would fail even with the
  // patch, it returns null, and leaves the findings that would remain.
  Json MakeRepairs(const PolicyFilter& early, Findings& findings) {
    Edit repaired = edit_;
    std::erase_if(findings, [&](const FindingPtr& finding) {
      return !finding->repair || !finding->path.Set(repaired.new_object, *finding->repair);
    });
    Findings rest = Evaluate(catalog_, guarded_, repaired, parents_, early).findings;
    const auto remains = [&](const FindingPtr& done) {
      return std::ranges::any_of(
          rest, [&](const FindingPtr& left) { return left->policy == done->policy && left->path == done->path; });
    };
    if (std::ranges::none_of(rest, IsRefused) && std::ranges::none_of(findings, remains))
      return std::move(repaired.new_object);
    findings = std::move(rest);
    return nullptr;
  }

  void Stamp(Json& patched) {
    for (const auto& [key, stamp] : MissingStamps(settings(), edit_, parents_)) {
      if (patched.is_null()) patched = edit_.new_object;
      FieldPath::Parse("metadata.annotations").Field(key).Set(patched, stamp);
    }
  }

  // The Event for an operator's write goes on its custom resource, where people look.
  Json Involved() {
    const std::optional<Owner> owner = by_operator_ ? parents_.owner() : std::nullopt;
    if (owner && !owner->uid.empty()) {
      return {{"apiVersion", owner->type.ApiVersion()},
              {"kind", owner->type.kind},
              {"namespace", edit_.ns},
              {"name", owner->name},
              {"uid", owner->uid}};
    }
    const Json& object = owner ? parents_.OwnerObject().first() : edit_.stored();
    if (NameOf(object).empty()) return {};
    Json reference = ReferenceTo(object);
    reference["namespace"] = edit_.ns;
    reference["uid"] = UidOf(object);
    return reference;
  }

  Decision Conclude(Evaluation evaluation, bool repaired) {
    if (evaluation.findings.empty() && evaluation.gaps.empty()) return {};
    Decision decision =
        Settle(catalog_, edit_, std::move(evaluation), {.by_operator = by_operator_, .repaired = repaired}, parents_);
    decision.subject = SubjectOf(edit_.kind, edit_);
    if (!decision.rulings.empty()) decision.involved = Involved();
    return decision;
  }

  const Catalog& catalog_;
  const GuardedKind& guarded_;
  const Edit& edit_;
  Parents parents_;
  bool by_operator_;
};

// A Scale holds nothing but a count, so it is judged as the same edit of its parent.
Decision DecideScale(const Catalog& catalog, const GuardedKind& guarded, const Edit& scale, ClusterReader& cluster,
                     ModeMemory& modes) {
  const auto count = [](const Json& object) { return AsCount(At(object, "spec", "replicas")); };
  if (!guarded.match.scale || count(scale.old_object) == count(scale.new_object) || IsGlob(scale.name)) return {};
  const ResourceType& type = guarded.match.type;
  Parents parents(catalog, scale, cluster, modes);
  const Reading parent = parents.Read({.type = type, .ns = scale.ns, .name = scale.name});
  if (parent.absent() || IsTerminating(parent.first())) return {};
  if (!parent.found()) {
    // The parent could not be read, so any service account may be its operator.
    Decision decision =
        Settle(catalog, scale, {.gaps = {{"the new scale", Concat(type.kind, " ", scale.name), parent.error}}},
               {.by_operator = scale.user.IsServiceAccount()}, parents);
    decision.subject = SubjectOf(type.kind, scale);
    return decision;
  }
  Edit edit = scale;
  edit.kind = type.kind;
  edit.old_object = edit.new_object = parent.first();
  // If the parent has no count, the old Scale shows the schema's default, which must not be copied into the parent.
  if (!guarded.match.scale->Get(edit.old_object).is_null())
    guarded.match.scale->Set(edit.old_object, count(scale.old_object));
  guarded.match.scale->Set(edit.new_object, count(scale.new_object));
  return Request(catalog, guarded, edit, cluster, modes).Validate();
}

}  // namespace

Decision Decide(const Catalog& catalog, const Edit& edit, Phase phase, ClusterReader& cluster, ModeMemory& modes) {
  const GuardedKind* guarded = catalog.KindOf(edit);
  if (guarded == nullptr || IsTerminating(edit.old_object) || ChangesNothing(edit) ||
      IsExempt(catalog.settings(), edit))
    return {};
  if (!edit.subresource.empty())
    return phase == Phase::kValidate ? DecideScale(catalog, *guarded, edit, cluster, modes) : Decision();
  if (edit.IsOf(SecretType()))
    return phase == Phase::kValidate ? Request(catalog, *guarded, Redacted(edit), cluster, modes).Validate()
                                     : Decision();
  Request request(catalog, *guarded, edit, cluster, modes);
  return phase == Phase::kMutate ? request.Mutate() : request.Validate();
}

bool GoesOnAfter(const Decision& early) {
  return early.verdict != Verdict::kDeny && std::ranges::none_of(early.rulings, [](const Ruling& ruling) {
           return ruling.finding->refused && ruling.reason != Ruling::Reason::kRepaired;
         });
}

Decision Combined(Decision early, Decision late) {
  if (early.patched.is_null()) return late;
  if (late.rulings.empty() && late.gaps.empty()) return early;
  late.rulings.insert(late.rulings.end(), early.rulings.begin(), early.rulings.end());
  late.verdict = std::max(late.verdict, early.verdict);
  late.patched = std::move(early.patched);
  return late;
}

Decision DecideWhole(const Catalog& catalog, Edit edit, ClusterReader& cluster) {
  ModeMemory modes;
  Decision early = Decide(catalog, edit, Phase::kMutate, cluster, modes);
  if (!early.patched.is_null()) edit.new_object = early.patched;
  return Combined(std::move(early), Decide(catalog, edit, Phase::kValidate, cluster, modes));
}

}  // namespace stateguard
