// Some operators copy a resource's labels into the selector of its StatefulSet, which cannot change. Their Services do
// follow the new labels, and then select no pod. This reads the labels anywhere in a resource, and its StatefulSets.

#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/rules/rule.h"
#include "policies/storage/owned_objects.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the maps of labels that had entries and differ now. Selectors and other objects' labels are left out.
std::vector<Pair> ChangedLabelMaps(const Pair& root) {
  std::vector<Pair> maps;
  const auto visit = [&](const Pair& pair) {
    const std::string name = LastField(pair.path);
    if (!pair.OnBothSides() || IsEmpty(*pair.old_value) ||
        MentionsAny(name, {"selector", "affinity", "service", "monitor", "ingress", "backup", "topology"}))
      return false;
    if (!name.ends_with("labels") || !pair.old_value->is_object()) return true;
    maps.push_back(pair);
    return false;
  };
  WalkChanges(root.Field("spec"), visit);
  WalkChanges(root.Field("metadata").Field("labels"), visit);
  return maps;
}

Faults FindSelectedLabels(const Context& context) {
  Faults faults;
  for (const Pair& labels : ChangedLabelMaps(*context.root)) {
    const bool is_own = labels.path.steps().front().name == "metadata";
    std::vector<Pair> changes = ChildrenOf(labels);
    // An operator sets the recommended labels itself, so a resource's own may equal them by chance.
    std::erase_if(changes, [&](const Pair& label) {
      const std::string& key = label.path.steps().back().name;
      return Same(*label.old_value, *label.new_value) || key.starts_with("stateguard.dev/") ||
             (is_own && (label.old_value->is_null() || key.starts_with("app.kubernetes.io/") || key == "app"));
    });
    if (changes.empty()) continue;
    const auto sets = OwnedObjects(context.storage(), *context.edit).StatefulSets().objects;
    for (const Pair& label : changes) {
      const auto holds_it = [&](const Json* set) {
        const Json& selector = At(*set, "spec", "selector", "matchLabels");
        const Json& selected = At(selector, label.path.steps().back().name);
        const auto is_selected = [&](const auto& other) { return At(selector, other.first) == other.second; };
        // A new label would join the selector if all the others are in it.
        return label.old_value->is_null()
                   ? selected.is_null() && std::ranges::all_of(Members(*labels.old_value), is_selected)
                   : selected == *label.old_value;
      };
      const auto set = std::ranges::find_if(sets, holds_it);
      if (set == sets.end()) continue;
      faults.emplace_back(Changed(label)).detail =
          Concat("The selector of ", KindAndName(**set), " holds these labels.");
    }
  }
  return faults;
}

Rule LoadSelectorLabel(const Config& /*policy*/, Binder& binder) {
  binder.Reads("spec");
  binder.Reads("metadata.labels");
  binder.Reads(StatefulSetType());
  return FindSelectedLabels;
}

}  // namespace

RuleKind SelectorLabelKind() {
  return {"selector-label",
          "Reports a changed label, anywhere in a resource, that the selector of one of its StatefulSets holds.",
          {},
          {Operation::kUpdate},
          LoadSelectorLabel};
}

}  // namespace stateguard
