#include "policies/core/text.h"
#include "policies/rules/kinds/kinds.h"
#include "policies/rules/text_template.h"
#include "policies/rules/value_type.h"

namespace stateguard {
namespace {

class StatefulSetFixed {
 public:
  StatefulSetFixed(const Config& policy, Binder& binder) {
    for (const auto* field :
         {"serviceName", "podManagementPolicy", "selector", "revisionHistoryLimit", "volumeClaimTemplates"}) {
      binder.Reads(Concat("spec.", field));
    }
    const Config remedies = policy["remedies"];
    remedies.Expect({{"grow", "string", "", true},
                     {"move", "string", "", true},
                     {"metadata", "string", "", true},
                     {"selector", "string", "", true}});
    for (const auto& [name, text] : remedies.Map()) remedies_[name] = TextTemplate(text, binder);
  }

  Findings operator()(const Context& context) const {
    const Pair spec = context.root->Field("spec");
    Findings findings;
    if (const Pair name = spec.Field("serviceName"); Text(*name.old_value) != Text(*name.new_value)) {
      // Operators mend a blank name through the refusal, so it must not be put back.
      findings.emplace_back(Changed(name)).repairable = !Text(*name.old_value).empty();
    }
    if (const Pair policy = spec.Field("podManagementPolicy"); Differs(policy)) findings.push_back(Changed(policy));
    if (const Pair limit = spec.Field("revisionHistoryLimit"); Differs(limit)) {
      const auto server = context.cluster->ServerVersion();
      if (server && server->Truncated(2) < Version{{1, 33, 0}}) findings.push_back(Changed(limit));
    }
    for (const Pair& leaf : DifferingLeaves(spec.Field("selector"), AreEqual))
      findings.push_back(Advise(leaf, "selector", context));
    if (const Pair templates = spec.Field("volumeClaimTemplates"); Differs(templates))
      AddTemplates(templates, context, findings);
    return findings;
  }

 private:
  static bool Differs(const Pair& pair) { return !Same(*pair.old_value, *pair.new_value); }

  // Whether a leaf of spec.volumeClaimTemplates[N] lies under that path.
  static bool IsUnder(const Pair& leaf, std::string_view first, std::string_view second = "") {
    const auto& steps = leaf.path.steps();
    return steps.size() > 4 && steps[3].name == first && (second.empty() || steps[4].name == second);
  }

  static bool AreEqual(const Pair& leaf) {
    return IsUnder(leaf, "spec", "resources") && Equal(ValueType::kQuantity, *leaf.old_value, *leaf.new_value);
  }

  [[nodiscard]] Finding Advise(const Pair& leaf, const std::string& remedy, const Context& context) const {
    Finding finding = Changed(leaf);
    finding.remedy = remedies_.at(remedy).Render(context, finding);
    return finding;
  }

  [[nodiscard]] Finding OfTemplateLeaf(const Pair& leaf, const Context& context) const {
    const bool names_class = Lower(leaf.path.steps().back().name).ends_with("class");
    if (IsUnder(leaf, "metadata") && !names_class) return Advise(leaf, "metadata", context);
    const bool grows = IsUnder(leaf, "spec", "resources") &&
                       std::is_gt(Compare(ValueType::kQuantity, *leaf.new_value, *leaf.old_value));
    Finding finding = Advise(leaf, grows ? "grow" : "move", context);
    finding.repairable = false;
    return finding;
  }

  void AddTemplates(const Pair& templates, const Context& context, Findings& findings) const {
    static const FieldPath kByName = FieldPath::Parse("[metadata.name]");
    const std::vector<Pair> entries = Expand(templates, kByName);
    const bool same_members = std::ranges::all_of(entries, &Pair::OnBothSides);
    if (same_members &&
        std::ranges::any_of(entries, [](const Pair& entry) { return entry.old_index != entry.new_index; })) {
      findings.push_back({.path = templates.path, .change = "reordered"});
    }
    for (const Pair& entry : entries) {
      if (!entry.OnBothSides()) {
        findings.push_back({.path = entry.path, .change = entry.in_new ? "added" : "removed"});
        continue;
      }
      for (const Pair& leaf : DifferingLeaves(entry, AreEqual)) findings.push_back(OfTemplateLeaf(leaf, context));
      // The one place where Kubernetes tells an empty map from none.
      const Pair selector = entry.Field("spec").Field("selector");
      if (Differs(selector) && IsEmpty(*selector.old_value) && IsEmpty(*selector.new_value))
        findings.push_back(Changed(selector));
    }
  }

  std::map<std::string, TextTemplate> remedies_;
};

}  // namespace

RuleKind StatefulSetFixedKind() {
  return {"statefulset-fixed",
          "The fields of a StatefulSet that Kubernetes lets nobody change.",
          {{"remedies", "{string}",
            "Advice for a template that is to `grow` or to `move` to other disks, for its `metadata`, and for the "
            "`selector`.",
            true}},
          {Operation::kUpdate},
          [](const Config& policy, Binder& binder) -> Rule { return StatefulSetFixed(policy, binder); }};
}

}  // namespace stateguard
