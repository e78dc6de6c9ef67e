#include <set>

#include "policies/rules/claims.h"
#include "policies/rules/guarded_field.h"
#include "policies/rules/kinds/kinds.h"
#include "policies/rules/lookup.h"

namespace stateguard {
namespace {

struct Expandable {
  GuardedField size;
  std::string claims;
  std::optional<FieldPath> class_path;

  // The claims' own classes are the truth. The spec's counts only when no claim is found.
  [[nodiscard]] std::set<std::string> ClassesToGrow(const Pair& change, const Context& context) const {
    std::set<std::string> classes;
    const Reading found = Look(context, claims);
    for (const Json* claim : found.objects) {
      const bool grows = std::is_gt(Compare(size.type(), *change.new_value, RequestOf(*claim)));
      if (grows) classes.emplace(Text(ClassOf(*claim)));
    }
    if (found.found() || found.status == Reading::Status::kUnavailable) return classes;
    const Json& named = class_path ? context.Get(*class_path, Side::kOld) : Null();
    const Json name = Text(named).empty() ? DefaultClassName(*context.cluster) : named;
    if (!name.is_null()) classes.emplace(Text(name));
    return classes;
  }

  Findings operator()(const Context& context) const {
    Findings findings;
    for (const Pair& change : size.Changed(context)) {
      if (!std::is_gt(Compare(size.type(), *change.new_value, *change.old_value)) || size.Undoes(change, context))
        continue;
      for (const std::string& name : ClassesToGrow(change, context)) {
        auto reason = WhyCannotExpand(*context.cluster, name);
        if (!reason) continue;
        findings.emplace_back(Changed(change)).detail = std::move(*reason);
        break;
      }
    }
    return findings;
  }
};

Rule LoadExpandable(const Config& policy, Binder& binder) {
  binder.Reads(StorageClassType());
  return Expandable{GuardedField(policy, binder, ValueType::kQuantity),
                    policy["claims"] ? binder.LookupName(policy["claims"]) : "",
                    policy["class"] ? std::optional(binder.Path(policy["class"])) : std::nullopt};
}

}  // namespace

RuleKind ExpandableKind() {
  return {
      "expandable",
      "A disk may grow only on a StorageClass that allows it.",
      WithGuardedFieldKeys({
          {"claims", "string", "The look-up that finds the disk's claims, whose classes count."},
          {"class", "string", "The path of the class, for when no claim is found. After it comes the default class."},
      }),
      {Operation::kUpdate},
      LoadExpandable};
}

}  // namespace stateguard
