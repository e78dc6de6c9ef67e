// A namespace, a CRD and a deployer's resource take other objects along, and nobody reads what is said to the
// controllers that delete those. This follows a delete to them, and asks their own policies.

#include <set>

#include "policies/rules/rule.h"
#include "policies/storage/deployed.h"
#include "policies/storage/fate.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// An object that is deleted as a result. The policies of a namespace and a CRD report their PVCs themselves, so for
// what goes with those, only a loss that the trash cannot undo counts here.
struct Dependent {
  const Json* object;
  bool only_irreversible;
};

std::vector<Dependent> DirectDependentsOf(const Storage& storage, const Json& object) {
  std::vector<Dependent> dependents;
  for (const Json* pruned : PrunedWith(storage, object)) dependents.push_back({pruned, false});
  const bool is_namespace = NamespaceType().Describes(object);
  if (!is_namespace && !DefinitionType().Describes(object)) return dependents;
  for (const auto* types : {&storage.facts->irreversible_deletes, &DeployerTypes()}) {
    for (const ResourceType& type : *types) {
      const bool goes =
          is_namespace ? type.namespaced
                       : At(object, "spec", "group") == type.group && At(object, "spec", "names", "kind") == type.kind;
      if (!goes) continue;
      for (const Json* each : storage.ListIfInstalled(type, is_namespace ? NameOf(object) : "").objects)
        dependents.push_back({each, true});
    }
  }
  return dependents;
}

// Each object is visited once, since a Kustomization may list itself.
std::vector<Dependent> DependentsOf(const Storage& storage, const Json& root) {
  const auto key_of = [](const Json& object) {
    return Concat(ApiGroupOf(object), "/", NamespaceOf(object), "/", KindAndName(object));
  };
  std::set<std::string> seen = {key_of(root)};
  std::set<std::string_view> namespaces;
  std::vector<Dependent> all = {{&root, false}};
  for (size_t i = 0; i < all.size(); ++i) {
    const Json& object = *all[i].object;
    if (NamespaceType().Describes(object)) namespaces.insert(NameOf(object));
    for (const Dependent& next : DirectDependentsOf(storage, object)) {
      if (!IsTerminating(*next.object) && seen.insert(key_of(*next.object)).second) all.push_back(next);
    }
  }
  all.erase(all.begin());
  for (Dependent& dependent : all) dependent.only_irreversible |= namespaces.contains(NamespaceOf(*dependent.object));
  return all;
}

// The findings of one policy, with one answer, about the objects of one namespace.
struct FindingGroup {
  std::vector<std::string> names;
  Findings findings;
};

bool Denies(const Finding& finding) { return finding.action == Verdict::kDeny && !finding.unconfirmed; }

Fault OfFindingGroup(const Context& context, const std::string& ns, const FindingGroup& group) {
  const Finding& first = *group.findings.front();
  const Edit& edit = *context.edit;
  const std::string alone = HowToDeleteAlone(edit.old_object);
  Fault fault{.change = Concat("deleted with ", Abridged(group.names, group.names.size()),
                               ns.empty() || ns == edit.own_namespace() ? "" : " in namespace " + ns),
              .detail = std::string(Trim(Concat(first.harm, " ", first.detail))),
              .remedy = alone.empty() ? Concat("For ", group.names.front(), ": ", first.remedy) : alone,
              .fate = first.fate,
              .self_evident = true,
              .only_warns = !Denies(first),
              .irreversible = first.irreversible,
              .protection = first.of_protect_label ? Fault::Protection::kInherited : Fault::Protection::kNone,
              .protected_by = first.protected_by,
              .ns = ns};
  std::vector<const Json*> claims;
  for (const FindingPtr& finding : group.findings) {
    for (const Json& claim : finding->trashed_claims) {
      if (const Json& live = context.storage().Get(ClaimType(), ns, NameOf(claim)); !live.is_null())
        claims.push_back(&live);
    }
  }
  if (claims.empty()) return fault;
  return WithFate(std::move(fault), context.storage(), ns, AtStake(DisksOf(context.storage(), ns, claims)));
}

Faults FindDependents(const Context& context) {
  const Edit& edit = *context.edit;
  // Only an ApplicationSet leaves the work to the garbage collector. The others have finalizers.
  if (!context.findings_of_delete || (edit.Orphans() && edit.kind == "ApplicationSet")) return {};
  std::map<std::tuple<std::string, std::string, bool, bool, bool>, FindingGroup> groups;
  for (const auto& [object, only_irreversible] : DependentsOf(context.storage(), edit.old_object)) {
    for (const FindingPtr& finding : context.findings_of_delete(context, *object)) {
      const bool is_beyond_trash =
          finding->irreversible || (finding->of_protect_label && !ClaimType().Describes(*object));
      if (!finding->data_loss || (only_irreversible && !is_beyond_trash)) continue;
      const auto own_ns = NamespaceType().Describes(*object) ? NameOf(*object) : NamespaceOf(*object);
      FindingGroup& group = groups[{finding->ns.empty() ? std::string(own_ns) : finding->ns, finding->policy,
                                    Denies(*finding), finding->irreversible, finding->protected_by.empty()}];
      if (group.names.empty() || group.names.back() != KindAndName(*object))
        group.names.push_back(KindAndName(*object));
      group.findings.push_back(finding);
    }
  }
  Faults faults;
  for (const auto& [key, group] : groups) faults.push_back(OfFindingGroup(context, std::get<0>(key), group));
  return faults;
}

Rule LoadTakesResources(const Config& /*policy*/, Binder& binder) {
  binder.ReadsStorage();
  binder.Reads(DefinitionType());
  for (const ResourceType& type : DeployerTypes()) binder.Reads(type);
  for (const char* field : {"group", "names", "destination", "prune", "deletionPolicy", "suspend", "kubeConfig",
                            "releaseName", "targetNamespace"})
    binder.Reads(Concat("spec.", field));
  binder.Reads("status.resources");
  binder.Reads("status.inventory");
  return FindDependents;
}

}  // namespace

RuleKind TakesResourcesKind() {
  return {.name = "takes-resources",
          .doc =
              "Reports the data that is lost with the objects that a namespace, a CRD or a deployer's resource takes "
              "along. Each object's own policies decide between a denial and a warning.",
          .keys = {},
          .operations = {Operation::kDelete},
          .load = LoadTakesResources,
          .follows_deletes = true};
}

}  // namespace stateguard
