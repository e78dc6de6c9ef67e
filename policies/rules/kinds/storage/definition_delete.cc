// Deleting a CRD deletes all of its resources, and the PVCs that they own. This reads the owners of every PVC and
// StatefulSet.

#include "policies/rules/rule.h"
#include "policies/storage/cascade.h"
#include "policies/storage/fate.h"
#include "policies/storage/protection.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Faults FindResourcesWithClaims(const Context& context) {
  const Storage storage = context.storage();
  const auto all = ResourcesOfDefinition(storage, context.edit->old_object);
  // The namespaces' modes decide the verdict, so they are read before the PVs can use up the time for lookups.
  for (const auto& [ns, owners] : all) std::ignore = storage.Get(NamespaceType(), "", ns);
  Faults faults;
  for (const auto& [ns, owners] : all) {
    Disks disks = DisksOf(storage, ns, owners.claims);
    std::erase_if(disks, [&](const Disk& disk) { return IsDisposable(storage, ns, *disk.claim, *disk.volume); });
    if (disks.empty()) continue;
    const std::string resources = Abridged(owners.resources, owners.resources.size());
    Fault fault{.change = Concat("deleted with ", resources, ns.empty() ? "" : " in namespace " + ns),
                .detail = Concat("Their PVCs: ", NameDisks(disks), "."),
                .self_evident = true,
                .protection = NameProtector(storage, ns, owners.claims).empty() ? Fault::Protection::kNone
                                                                                : Fault::Protection::kInherited,
                .protected_by = "",
                .ns = ns};
    // The garbage collector leaves a PVC that has no owner.
    std::erase_if(disks, [](const Disk& disk) { return OwnersOf(*disk.claim).empty(); });
    faults.push_back(WithFate(std::move(fault), storage, ns, AtStake(std::move(disks))));
  }
  return faults;
}

Rule LoadDefinitionDelete(const Config& /*policy*/, Binder& binder) {
  binder.ReadsStorage();
  binder.Reads("spec.group");
  binder.Reads("spec.names");
  return FindResourcesWithClaims;
}

}  // namespace

RuleKind DefinitionDeleteKind() {
  return {"definition-delete",
          "Reports the delete of a CRD whose resources own PVCs, once for each namespace.",
          {},
          {Operation::kDelete},
          LoadDefinitionDelete};
}

}  // namespace stateguard
