// Some deletes erase no disk, but leave disks or objects without what manages them. This reads the PVCs, the
// StorageClasses, and the objects of a CRD.

#include <ranges>

#include "policies/rules/rule.h"
#include "policies/storage/cascade.h"
#include "policies/storage/claims.h"
#include "policies/storage/disposable.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string NamePlaces(const std::vector<const Json*>& objects) {
  std::vector<std::string> names;
  for (const Json* object : objects | std::views::take(3))
    names.push_back(NamespaceOf(*object).empty() ? std::string(NameOf(*object)) : NamespacedNameOf(*object));
  return Abridged(names, objects.size());
}

// Returns the PVCs of those StorageClasses that hold data, other than those in the namespace `except`.
std::vector<const Json*> ClaimsOfClasses(const Context& context, const std::vector<std::string>& classes,
                                         std::string_view except) {
  if (classes.empty()) return {};
  const auto passes = [&](const Json& claim) {
    return Contains(classes, Text(ClassOf(claim))) && HoldsData(claim, Null()) && !IsTerminating(claim) &&
           (except.empty() || NamespaceOf(claim) != except);
  };
  return context.cluster
      ->Read({.type = ClaimType(), .filter = {{Concat("of ", Join(classes, ","), " but ", except), passes}}})
      .objects;
}

Faults FindClaimsOfClass(const Context& context) {
  const std::vector<const Json*> claims = ClaimsOfClasses(context, {context.edit->name}, "");
  if (claims.empty()) return {};
  return {{.change = Concat("deleted, although ", Counted(claims.size(), "PVC"), " of it ",
                            claims.size() == 1 ? "is" : "are", " bound"),
           .detail = Concat("In use by ", NamePlaces(claims), ".")}};
}

// A StorageClass points to the storage system behind it by a Service, by a Secret, or as a part of its Helm release.
bool IsServedFrom(const Json& storage_class, const std::string& ns) {
  const auto points_there = [&](const auto& parameter) {
    const std::string key = Lower(parameter.first);
    const auto value = Text(parameter.second);
    return (value == ns && (key.ends_with("namespace") || key == "clusterid")) ||
           MatchesGlob(Concat("*.", ns, ".svc*"), value);
  };
  return Annotation(storage_class, "meta.helm.sh/release-namespace") == ns ||
         Text(At(storage_class, "provisioner")).starts_with(ns + ".") ||
         std::ranges::any_of(Members(At(storage_class, "parameters")), points_there);
}

Faults FindServedClaims(const Context& context) {
  const std::string& ns = context.edit->name;
  std::vector<std::string> classes;
  for (const Json* each : context.storage().List(StorageClassType(), "").objects) {
    if (IsServedFrom(*each, ns)) classes.emplace_back(NameOf(*each));
  }
  const std::vector<const Json*> claims = ClaimsOfClasses(context, classes, ns);
  if (claims.empty()) return {};
  return {{.change = Concat("deleted, although it serves ", Counted(claims.size(), "PVC"), " of other namespaces"),
           .detail = Concat("StorageClass ", Show(ClassOf(*claims.front())), " depends on it, and so do ",
                            NamePlaces(claims), ".")}};
}

Faults FindObjectsOfDefinition(const Context& context) {
  const Json& spec = At(context.edit->old_object, "spec");
  const ResourceType type{.group = std::string(Text(At(spec, "group"))),
                          .kind = std::string(Text(At(spec, "names", "kind"))),
                          .resource = std::string(Text(At(spec, "names", "plural"))),
                          .namespaced = At(spec, "scope") != "Cluster"};
  // stateguard may list only the kinds that it guards.
  std::vector<const Json*> objects =
      context.cluster->Read({.type = type, .may_fail = true, .metadata_only = true}).objects;
  std::erase_if(objects, [](const Json* object) { return IsTerminating(*object); });
  // The rule kind definition-delete says more about resources that own PVCs.
  if (objects.empty() || !ResourcesOfDefinition(context.storage(), context.edit->old_object).empty()) return {};
  return {{.change = "deleted with " + Counted(objects.size(), "object"),
           .detail = Concat("They are ", NamePlaces(objects), "."),
           .ns = std::string(NamespaceOf(*objects.front()))}};
}

constexpr std::array<std::string_view, 3> kStrandedNames = {"claims-of-class", "served-claims", "objects-of-crd"};

Rule LoadStrands(const Config& policy, Binder& binder) {
  binder.ReadsStorage();
  for (const char* path : {"spec.group", "spec.names", "spec.scope"}) binder.Reads(path);
  return std::array{FindClaimsOfClass, FindServedClaims, FindObjectsOfDefinition}.at(
      policy["finds"].Choice(kStrandedNames));
}

}  // namespace

RuleKind StrandsKind() {
  return {"strands",
          "Reports a delete that erases no disk, but that other objects depend on.",
          {{"finds",
            "string",
            "The PVCs of a StorageClass; the PVCs of other namespaces whose StorageClass points into a namespace; the "
            "objects of a CRD.",
            true,
            {kStrandedNames.begin(), kStrandedNames.end()}}},
          {Operation::kDelete},
          LoadStrands};
}

}  // namespace stateguard
