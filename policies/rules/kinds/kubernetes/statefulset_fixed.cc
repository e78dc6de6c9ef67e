// Kubernetes refuses most edits of a StatefulSet's spec without naming the field, and some deployers answer that by
// deleting it. This reads the whole spec.

#include "policies/rules/kinds/kubernetes/statefulset_advice.h"
#include "policies/rules/rule.h"
#include "policies/rules/text_template.h"
#include "policies/rules/value_type.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

class StatefulSetFixed {
 public:
  StatefulSetFixed(const Config& policy, Binder& binder) {
    for (const auto* field : {"serviceName", "podManagementPolicy", "selector", "revisionHistoryLimit",
                              "volumeClaimTemplates", "replicas", "ordinals"}) {
      binder.Reads(Concat("spec.", field));
    }
    binder.Reads(ClaimType());
    binder.Reads(StorageClassType());
    const Config remedies = policy["remedies"];
    if (remedies)
      remedies.Expect(
          {{"grow", "string", ""}, {"move", "string", ""}, {"metadata", "string", ""}, {"selector", "string", ""}});
    for (const auto& [name, text] : remedies.Map()) remedies_[name] = TextTemplate(text, binder);
  }

  Faults operator()(const Context& context) const {
    const Pair spec = context.root->Field("spec");
    Faults faults;
    const auto differs = [&](std::string_view field) {
      return !Same(At(*spec.old_value, field), At(*spec.new_value, field));
    };
    if (const Pair name = spec.Field("serviceName"); Text(*name.old_value) != Text(*name.new_value)) {
      // Operators rely on the refusal to recreate a StatefulSet that has no serviceName yet, so no repair may hide it.
      faults.emplace_back(Changed(name)).repairable = !Text(*name.old_value).empty();
    }
    if (differs("podManagementPolicy")) faults.push_back(Changed(spec.Field("podManagementPolicy")));
    if (differs("revisionHistoryLimit")) {
      const auto server = context.cluster->ServerVersion();
      if (server && server->Truncated(2) < Version{{1, 33, 0}})
        faults.push_back(Changed(spec.Field("revisionHistoryLimit")));
    }
    if (differs("selector")) {
      const std::string relabel = AdviseRelabelling(context);
      for (const Pair& leaf : DifferingLeaves(spec.Field("selector"), AreEqual))
        faults.push_back(Advise(Changed(leaf), "selector", relabel, context));
    }
    if (differs("volumeClaimTemplates") && !TemplatesAreEditable(context))
      AddTemplates(spec.Field("volumeClaimTemplates"), context, faults);
    if (!ControllerOf(context.edit->old_object).is_null()) {
      for (Fault& fault : faults) {
        if (fault.remedy.empty()) fault.remedy = AdviseRecreating(context, "Keep it, or");
      }
    }
    return faults;
  }

 private:
  // Kubernetes refuses the edit through 1.37. KEP-4650 may end that, behind a feature gate that cannot be read.
  static bool TemplatesAreEditable(const Context& context) {
    if (!context.facts->editable_claim_templates) return false;
    const auto server = context.cluster->ServerVersion();
    return !server || server->Truncated(2) > Version{{1, 37, 0}};
  }

  // Reports whether a leaf of spec.volumeClaimTemplates[N] lies under that path.
  static bool IsUnder(const Pair& leaf, std::string_view first, std::string_view second = "") {
    const auto& steps = leaf.path.steps();
    return steps.size() > 4 && steps[3].name == first && (second.empty() || steps[4].name == second);
  }

  static bool AreEqual(const Pair& leaf) {
    return IsUnder(leaf, "spec", "resources") && Equal(ValueType::kQuantity, *leaf.old_value, *leaf.new_value);
  }

  // If the pack has its own remedy for that kind of change, it replaces the default one.
  [[nodiscard]] Fault Advise(Fault fault, const std::string& kind, std::string remedy, const Context& context) const {
    const auto own = remedies_.find(kind);
    fault.remedy = own == remedies_.end() ? std::move(remedy) : own->second.Render(context, fault);
    return fault;
  }

  [[nodiscard]] Fault OfTemplateLeaf(const Pair& entry, const Pair& leaf, const Context& context) const {
    Fault fault = Changed(leaf);
    if (IsUnder(leaf, "metadata") && !Lower(leaf.path.steps().back().name).ends_with("class")) {
      constexpr std::string_view kOpening =
          "Keep what changes with each release out of volumeClaimTemplates. To change it once,";
      return Advise(fault, "metadata", AdviseRecreating(context, kOpening), context);
    }
    fault.repairable = false;
    const bool is_size =
        IsUnder(leaf, "spec", "resources") && leaf.path.steps().size() > 5 && leaf.path.steps()[5].name == "requests";
    if (is_size || IsUnder(leaf, "metadata") || IsUnder(leaf, "spec", "storageClassName")) {
      AdviseNewDisks(entry, context, fault);
    } else {
      fault.remedy = AdviseRecreating(
          context,
          Concat("Keep ", fault.before, ", since PVCs that exist stay as they are. To change it for later ones,"));
    }
    const bool grows = is_size && std::is_gt(Compare(ValueType::kQuantity, *leaf.new_value, *leaf.old_value));
    return Advise(fault, grows ? "grow" : "move", fault.remedy, context);
  }

  // A recreated StatefulSet would start its pods without the PVCs of a removed template, so no advice may suggest that.
  static void AdviseKeepingTemplate(const std::vector<Pair>& entries, Faults& faults) {
    const auto gone = std::ranges::find(entries, false, &Pair::in_new);
    if (gone == entries.end()) return;
    const bool renamed = std::ranges::find(entries, false, &Pair::in_old) != entries.end();
    for (Fault& fault : faults) {
      fault.revise_remedy = nullptr;
      fault.remedy = Concat("Keep the volumeClaimTemplate ", Show(gone->key), ". ",
                            renamed ? "Under another name, the pods would start on new, empty PVCs."
                                    : "Without it, the pods would start without the data on its PVCs.");
    }
  }

  void AddTemplates(const Pair& templates, const Context& context, Faults& faults) const {
    static const FieldPath kByName = FieldPath::Parse("[metadata.name]");
    const std::vector<Pair> entries = Expand(templates, kByName);
    const bool same_members = std::ranges::all_of(entries, &Pair::OnBothSides);
    if (same_members &&
        std::ranges::any_of(entries, [](const Pair& entry) { return entry.old_index != entry.new_index; })) {
      faults.push_back({.path = templates.path, .change = "reordered"});
    }
    for (const Pair& entry : entries) {
      if (!entry.OnBothSides()) {
        faults.push_back({.path = entry.path, .change = entry.in_new ? "added" : "removed"});
        continue;
      }
      for (const Pair& leaf : DifferingLeaves(entry, AreEqual)) faults.push_back(OfTemplateLeaf(entry, leaf, context));
      // This is the only field in which Kubernetes tells an empty map from an absent one.
      const Pair selector = entry.Field("spec").Field("selector");
      if (!Same(*selector.old_value, *selector.new_value) && IsEmpty(*selector.old_value) &&
          IsEmpty(*selector.new_value))
        faults.push_back(Changed(selector));
    }
    AdviseKeepingTemplate(entries, faults);
  }

  std::map<std::string, TextTemplate> remedies_;
};

}  // namespace

RuleKind StatefulSetFixedKind() {
  return {
      "statefulset-fixed",
      "Reports a change to an immutable field of a StatefulSet.",
      {{"remedies", "{string}",
        "Your own advice for a template that is to `grow` or to `move` to other disks, for its `metadata`, or for the "
        "`selector`."}},
      {Operation::kUpdate},
      [](const Config& policy, Binder& binder) -> Rule { return StatefulSetFixed(policy, binder); }};
}

}  // namespace stateguard
