#include "policies/engine/engine.h"

#include "policies/core/text.h"
#include "policies/engine/controls.h"
#include "policies/engine/override.h"
#include "policies/engine/restart_hold.h"

namespace stateguard {
namespace {

// Whether an update changes nothing but status and bookkeeping.
bool ChangesNothing(const Edit& edit) {
  const auto covered_by = [](const Json& one, const Json& other) {
    return std::ranges::all_of(Members(one), [&](const auto& member) {
      return member.first == "metadata" || member.first == "status" || Same(member.second, At(other, member.first));
    });
  };
  const auto same_metadata = [&](std::string_view field) {
    return Same(At(edit.old_object, "metadata", field), At(edit.new_object, "metadata", field));
  };
  return edit.operation == Operation::kUpdate && covered_by(edit.old_object, edit.new_object) &&
         covered_by(edit.new_object, edit.old_object) && same_metadata("labels") && same_metadata("annotations");
}

// One edit of a guarded object, in one phase.
class Judgement {
 public:
  Judgement(const Catalog& catalog, const Target& target, const Edit& edit, ClusterReader& cluster, ModeMemory& modes)
      : catalog_(catalog),
        target_(target),
        edit_(edit),
        surroundings_(catalog, edit, cluster, modes),
        by_operator_(IsByOperator(catalog, edit)) {}

  Decision Mutate() {
    const auto early = [](const ActivePolicy& active) { return active.policy->RunsEarly(); };
    Decision decision{Evaluate(target_, edit_, surroundings_, early)};
    if (std::ranges::any_of(decision.findings, &Finding::repairable) && Patches() &&
        (settings().repair || surroundings_.OptedIn(kRepairSwitch))) {
      MakeRepairs(early, decision);
    }
    // The validating phase reports the rest.
    std::erase_if(decision.findings,
                  [](const Finding& finding) { return !finding.refused && finding.note != kRepairedNote; });
    if (by_operator_ && CanHold()) Stamp(decision);
    return Settle(std::move(decision));
  }

  Decision Validate() {
    Decision decision{Evaluate(target_, edit_, surroundings_, [&](const ActivePolicy& active) {
      const Policy& policy = *active.policy;
      if (policy.kind->holds_operators) return by_operator_;
      return active.action != Verdict::kAllow && (!by_operator_ || policy.refused_by_kubernetes);
    })};
    const auto is_hold = [](const Finding& finding) { return !finding.refused; };
    if (by_operator_ && std::ranges::any_of(decision.findings, is_hold) &&
        !HoldsRestart(settings(), edit_, surroundings_)) {
      std::erase_if(decision.findings, is_hold);
      decision.omitted = 0;
    }
    if (auto finding = CheckOverrider(settings(), edit_); finding && !by_operator_)
      decision.findings.push_back(std::move(*finding));
    return Settle(std::move(decision));
  }

 private:
  [[nodiscard]] const Settings& settings() const { return catalog_.settings(); }

  [[nodiscard]] bool CanHold() const {
    return !edit_.new_object.is_null() && std::ranges::any_of(target_.policies, [](const ActivePolicy& active) {
      return active.policy->kind->holds_operators;
    });
  }

  bool Patches() { return surroundings_.NamespaceMode() >= Mode::kEnforce; }

  void MakeRepairs(const PolicyFilter& early, Decision& decision) {
    Edit repaired = edit_;
    Findings made;
    for (Finding& finding : decision.findings) {
      const auto& repair = catalog_.FindPolicy(finding.policy)->repair;
      const auto value = repair ? repair->ValueFor(finding, edit_) : std::nullopt;
      if (!value || !finding.path.Set(repaired.new_object, *value)) continue;
      finding.verdict = Verdict::kWarn;
      finding.note = kRepairedNote;
      finding.remedy = Concat("stateguard stored ", Show(*value), " instead. Make the manifest say so too.");
      made.push_back(finding);
    }
    Evaluation rest = Evaluate(target_, repaired, surroundings_, early);
    const auto remains = [&](const Finding& done) {
      return std::ranges::any_of(
          rest.findings, [&](const Finding& left) { return left.policy == done.policy && left.path == done.path; });
    };
    // A patch is of no use to an edit that fails all the same.
    if (std::ranges::none_of(rest.findings, &Finding::refused) && std::ranges::none_of(made, remains)) {
      decision.patched = std::move(repaired.new_object);
      rest.findings = std::move(made);
    }
    decision.findings = std::move(rest.findings);
  }

  void Stamp(Decision& decision) {
    const auto stamp = GenerationStampFor(settings(), edit_, surroundings_);
    if (!stamp || *stamp == Annotation(edit_.new_object, kGenerationStamp)) return;
    if (*stamp != Annotation(edit_.old_object, kGenerationStamp) && !Patches()) return;
    if (decision.patched.is_null()) decision.patched = edit_.new_object;
    FieldPath::Parse("metadata.annotations").Field(kGenerationStamp).Set(decision.patched, *stamp);
  }

  // An operator's trouble belongs on its resource, where people look.
  Json Involved() {
    const auto& owner = surroundings_.owner();
    const bool on_owner = by_operator_ && owner;
    const Json& object = on_owner && owner->uid.empty() ? surroundings_.OwnerObject().first() : edit_.stored();
    if (on_owner && !owner->uid.empty()) {
      const ResourceType& type = owner->type;
      return {{"apiVersion", Concat(type.group, type.group.empty() ? "" : "/", type.version)},
              {"kind", type.kind},
              {"namespace", edit_.ns},
              {"name", owner->name},
              {"uid", owner->uid}};
    }
    if (NameOf(object).empty()) return {};
    return {{"apiVersion", Text(At(object, "apiVersion"))},
            {"kind", Text(At(object, "kind"))},
            {"namespace", edit_.ns},
            {"name", NameOf(object)},
            {"uid", Text(At(object, "metadata", "uid"))}};
  }

  Decision Settle(Decision decision) {
    if (decision.findings.empty() && decision.gaps.empty()) return decision;
    ApplyControls(settings(), edit_, by_operator_, surroundings_, decision);
    decision.subject = SubjectOf(edit_.kind, edit_);
    if (!decision.findings.empty()) decision.involved = Involved();
    if (decision.verdict == Verdict::kDeny) decision.patched = nullptr;
    return decision;
  }

  const Catalog& catalog_;
  const Target& target_;
  const Edit& edit_;
  Surroundings surroundings_;
  bool by_operator_;
};

// A Scale holds nothing but a count, so it is judged as that edit of its parent.
Decision DecideScale(const Catalog& catalog, const Target& target, const Edit& scale, ClusterReader& cluster,
                     ModeMemory& modes) {
  const auto count = [](const Json& object) { return Integer(At(object, "spec", "replicas")).value_or(0); };
  if (!target.match.scale || count(scale.old_object) == count(scale.new_object) || IsGlob(scale.name)) return {};
  const ResourceType& type = target.match.type;
  Surroundings surroundings(catalog, scale, cluster, modes);
  const Reading parent = surroundings.Read({.type = type, .ns = scale.ns, .name = scale.name});
  if (parent.absent() || IsTerminating(parent.first())) return {};
  if (!parent.found()) {
    Decision decision{{.gaps = {{"the new scale", Concat(type.kind, " ", scale.name), parent.error}}}};
    // Without the parent, any service account may be its operator.
    ApplyControls(catalog.settings(), scale, scale.user.IsServiceAccount(), surroundings, decision);
    decision.subject = SubjectOf(type.kind, scale);
    return decision;
  }
  Edit edit = scale;
  edit.kind = type.kind;
  edit.old_object = edit.new_object = parent.first();
  // The count in an old Scale is the schema's default where the parent has none.
  if (!target.match.scale->Get(edit.old_object).is_null())
    target.match.scale->Set(edit.old_object, count(scale.old_object));
  target.match.scale->Set(edit.new_object, count(scale.new_object));
  return Judgement(catalog, target, edit, cluster, modes).Validate();
}

}  // namespace

Decision Decide(const Catalog& catalog, const Edit& edit, Phase phase, ClusterReader& cluster, ModeMemory& modes) {
  const Target* target = catalog.TargetOf(edit);
  if (target == nullptr || IsTerminating(edit.old_object) || ChangesNothing(edit) || IsExempt(catalog.settings(), edit))
    return {};
  if (!edit.subresource.empty())
    return phase == Phase::kValidate ? DecideScale(catalog, *target, edit, cluster, modes) : Decision();
  Judgement judgement(catalog, *target, edit, cluster, modes);
  return phase == Phase::kMutate ? judgement.Mutate() : judgement.Validate();
}

Decision DecideWhole(const Catalog& catalog, Edit edit, ClusterReader& cluster) {
  ModeMemory modes;
  Decision early = Decide(catalog, edit, Phase::kMutate, cluster, modes);
  if (early.patched.is_null()) return Decide(catalog, edit, Phase::kValidate, cluster, modes);
  edit.new_object = early.patched;
  Decision late = Decide(catalog, edit, Phase::kValidate, cluster, modes);
  if (late.findings.empty() && late.gaps.empty()) return early;
  late.findings.insert(late.findings.end(), early.findings.begin(), early.findings.end());
  late.verdict = std::max(late.verdict, early.verdict);
  late.patched = std::move(early.patched);
  return late;
}

}  // namespace stateguard
