#include "cli/migrate/plan/owners.h"

#include "policies/storage/deployed.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns a reference to the resource that manages the object, or null.
Json ManagerOf(const Catalog& catalog, const Json& object) {
  for (const OwnerLabels& labels : catalog.storage_facts().owners) {
    if (const auto name = labels.OwnerOf(object); !name.empty())
      return {{"apiVersion", labels.type.group + "/"}, {"kind", labels.type.kind}, {"name", name}};
  }
  if (!ClaimType().Describes(object)) return ControllerOf(object);
  // A PVC gets these two owners from a StatefulSet's retention policy, and from a hold.
  const auto is_other = [](const Json& owner) {
    return !StatefulSetType().Describes(owner) && !NamespaceType().Describes(owner);
  };
  const auto found = std::ranges::find_if(OwnersOf(object), is_other);
  return found == OwnersOf(object).end() ? Json() : *found;
}

std::string WayOfOperator(const Catalog& catalog, const Json& owner, std::string_view topic) {
  const GuardedKind* kind = catalog.Listed(ApiGroupOf(owner), Text(At(owner, "kind")));
  if (kind == nullptr || kind->packs.empty()) return "Make the change there, as the operator's manual says";
  for (const ActivePolicy& active : kind->policies) {
    if (!topic.empty() && !active.pack->matches_unguarded && MatchesGlob(Concat("*/*", topic, "*"), active.policy->id))
      return Concat("For that change, ", active.policy->id, " says: ", active.policy->remedy.Described());
  }
  return Concat("Make the change there; `stateguard explain ", kind->packs.front().pack->name, "` shows what it takes");
}

bool SyncsByItself(const Json& application, const Json& object) {
  const Json& automated = At(application, "spec", "syncPolicy", "automated");
  const auto is_it = [&](const Json& entry) {
    return At(entry, "kind") == At(object, "kind") && Text(At(entry, "name")) == NameOf(object) &&
           Text(At(entry, "namespace")) == NamespaceOf(object);
  };
  return automated.is_object() && At(automated, "enabled") != false &&
         std::ranges::any_of(Items(At(application, "status", "resources")), is_it);
}

// Adds the resources of that type that reconcile the object to `active`. Returns the error if they cannot be read.
std::optional<std::string> FindReconcilingDeployers(const PlanClient& client, const ResourceType& type,
                                                    const Json& object, std::vector<Json>& active) {
  const bool is_argo = type.kind == "Application";
  Query query{.type = type};
  if (!is_argo) {
    query.ns = Label(object, type.group + "/namespace");
    query.name = Label(object, type.group + "/name");
    if (query.name.empty()) return std::nullopt;
  }
  auto error = client.cluster().Fetch(query, Clock::now() + std::chrono::minutes(1), [&](Json resource) {
    if (is_argo ? SyncsByItself(resource, object) : At(resource, "spec", "suspend") != true)
      active.push_back(std::move(resource));
  });
  const bool is_tracked = !Annotation(object, "argocd.argoproj.io/tracking-id").empty() ||
                          !Label(object, "argocd.argoproj.io/instance").empty();
  if (is_argo && !is_tracked) return std::nullopt;
  return error;
}

}  // namespace

void RefuseOperators(const Catalog& catalog, const Json& object, std::string_view topic) {
  const Json owner = ManagerOf(catalog, object);
  if (owner.is_null()) return;
  throw InputError(
      Printable(Concat(KindAndName(object), " belongs to ", Text(At(owner, "kind")), " ", Text(At(owner, "name")),
                       ", whose operator would undo this. ", WayOfOperator(catalog, owner, topic))));
}

void RefuseActiveDeployers(const PlanClient& client, const Json& object) {
  for (const ResourceType& type : DeployerTypes()) {
    if (type.kind == "ApplicationSet" || type.kind == "HelmChart") continue;
    std::vector<Json> active;
    if (FindReconcilingDeployers(client, type, object, active))
      client.Say(Concat("Warning: the ", type.kind, " of ", KindAndName(object), " cannot be read. Suspend it first."));
    if (active.empty()) continue;
    const Json& resource = active.front();
    const char* patch =
        type.kind == "Application" ? R"({"spec":{"syncPolicy":{"automated":null}}})" : R"({"spec":{"suspend":true}})";
    const std::string command =
        Kubectl(NamespaceOf(resource),
                {"patch", Concat(type.resource, ".", type.group, "/", NameOf(resource)), "--type=merge", "-p", patch});
    throw InputError(Concat(KindAndName(resource), " deploys ", KindAndName(object),
                            ", and could undo a step. Suspend it with ", AsCode(command),
                            ", and whatever deploys it in turn. Resume it once Git has the change"));
  }
}

}  // namespace stateguard
