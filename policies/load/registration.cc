#include "policies/load/registration.h"

#include <set>

#include "policies/load/match_conditions.h"
#include "policies/load/webhook_outlines.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void AddWebhookRule(Json& rules, const Match& match, const std::string& subresource,
                    const std::set<Operation>& operations) {
  Json names = Json::array();
  for (const Operation operation : operations) {
    if (operation != Operation::kScan) names.push_back(NameOf(operation));
  }
  if (names.empty()) return;
  const Json rule = {{"apiGroups", {match.type.group}},
                     {"apiVersions", match.versions.empty() ? Json::array({"*"}) : Json(match.versions)},
                     {"operations", names},
                     {"scope", match.type.namespaced ? "Namespaced" : "Cluster"}};
  // The resources of a group share a rule, so that the configuration fits into the annotation of `kubectl apply`.
  const auto is_alike = [&](const Json& other) {
    return std::ranges::all_of(Members(rule),
                               [&](const auto& member) { return At(other, member.first) == member.second; });
  };
  if (std::ranges::none_of(Items(rules), is_alike)) rules.push_back(rule);
  (*std::ranges::find_if(rules.get_ref<Json::array_t&>(), is_alike))["resources"].push_back(match.type.resource +
                                                                                            subresource);
}

Json OneRule(std::string_view group, std::string_view resource, std::string_view operation, std::string_view scope) {
  return {{"apiGroups", {group}},
          {"apiVersions", {"*"}},
          {"resources", {resource}},
          {"operations", {operation}},
          {"scope", scope}};
}

Json RbacRule(std::string_view group, std::string_view resource, const std::vector<std::string>& verbs) {
  return {{"apiGroups", {group}}, {"resources", {resource}}, {"verbs", verbs}};
}

// Adds the permissions that `serve` needs besides the lookups of the packs.
void AddServerRbac(Json& needs) {
  needs["ownNamespaceRbac"] = Json::array({RbacRule("", SecretType().resource, {"create"})});
  needs["historyRbac"] =
      Json::array({RbacRule("stateguard.dev", "changes", {"get", "list", "create", "patch", "delete"}),
                   RbacRule("", VolumeType().resource, {"patch"}), RbacRule("", ServiceType().resource, {"list"}),
                   RbacRule("", EventType().resource, {"list"})});
  needs["eventRbac"] = Json::array({RbacRule("", "events", {"create"})});
  needs["trashRbac"] = Json::array(
      {RbacRule("", VolumeType().resource, {"get", "list", "patch"}), RbacRule("", ClaimType().resource, {"list"})});
  for (const auto& [resource, name] : {std::pair("validatingwebhookconfigurations", kValidatingName),
                                       std::pair("mutatingwebhookconfigurations", kMutatingName)}) {
    Json rule = RbacRule("admissionregistration.k8s.io", resource, {"get", "patch"});
    rule["resourceNames"] = Json::array({name});
    needs["caBundleRbac"].push_back(rule);
    // Where OwnerReferencesPermissionEnforcement is on, only someone who may delete an object may give it an owner.
    rule["verbs"].push_back("delete");
    needs["ownerRbac"].push_back(rule);
  }
}

bool JudgesEdits(const ActivePolicy& active) { return active.policy->operations != std::vector{Operation::kScan}; }

// A kind fails closed only if its own pack can deny an update. The generic checks alone are not worth an outage.
bool FailsClosed(const GuardedKind& kind) {
  return IsCustomGroup(kind.match.type.group) && std::ranges::any_of(kind.policies, [&](const ActivePolicy& active) {
           return Contains(active.policy->operations, Operation::kUpdate) && active.policy->action == Verdict::kDeny &&
                  std::ranges::find(kind.packs, active.pack, &PackMatch::pack) != kind.packs.end();
         });
}

void AddKindsRules(const GuardedKind& kind, bool has_trash, Json& needs) {
  std::set<Operation> all;
  std::set<Operation> early;
  // Creates and updates are always sent, so that every write of an override or a mode is seen.
  if (kind.Is(NamespaceType()) || std::ranges::any_of(kind.policies, JudgesEdits))
    all = {Operation::kCreate, Operation::kUpdate};
  for (const ActivePolicy& active : kind.policies) {
    const Policy& policy = *active.policy;
    all.insert(policy.operations.begin(), policy.operations.end());
    if (policy.RunsEarly()) early.insert(policy.operations.begin(), policy.operations.end());
    if (policy.kind->holds_operators) early.insert({Operation::kCreate, Operation::kUpdate});
  }
  early.erase(Operation::kDelete);
  // A StatefulSet update is the most common request, so one call runs both phases.
  if (kind.Is(StatefulSetType()) && early.contains(Operation::kUpdate)) {
    AddWebhookRule(needs["whole"], kind.match, "", {Operation::kUpdate});
    early.erase(Operation::kUpdate);
    all.erase(Operation::kUpdate);
  }
  AddWebhookRule(needs["mutating"], kind.match, "", early);
  if (has_trash && kind.Is(ClaimType())) all.insert(Operation::kDelete);
  if (FailsClosed(kind)) {
    AddWebhookRule(needs["closed"], kind.match, "", {Operation::kUpdate});
    all.erase(Operation::kUpdate);
  }
  // A user's pack may be about Deployments that mount no PVC.
  const auto is_built_in = [](const PackMatch& from) { return from.pack->built_in; };
  const bool has_own_webhook =
      (kind.Is(DeploymentType()) && std::ranges::all_of(kind.packs, is_built_in)) || kind.Is(SecretType());
  if (!has_own_webhook && all.erase(Operation::kDelete) > 0)
    AddWebhookRule(needs[kind.Is(ClaimType()) ? "claimDeletes" : "deletes"], kind.match, "", {Operation::kDelete});
  const char* shared = kind.only_deletes ? "annotated" : "open";
  Json& rules = needs[has_own_webhook ? kind.match.type.resource : shared];
  AddWebhookRule(rules, kind.match, "", all);
  if (kind.Judges(Operation::kUpdate) && kind.match.scale)
    AddWebhookRule(rules, kind.match, "/scale", {Operation::kUpdate});
}

// `deletes` leaves out objects with the protect label, so without the wildcard the guarded kinds have to be named here.
void ReplaceWildcard(Json& needs, const std::vector<std::string>& groups) {
  Json& rules = needs["protected"];
  rules.front()["apiGroups"] = groups;
  for (const Json& rule : At(needs, "deletes")) rules.push_back(rule);
}

Json FilledIn(const Json& outline, const Json& needs, const Settings& settings, const Endpoint& endpoint) {
  Json webhook = outline["webhook"];
  std::set<std::string> left_alone(settings.exempt_namespaces.begin(), settings.exempt_namespaces.end());
  left_alone.insert({"kube-system", endpoint.own_namespace});
  webhook["clientConfig"] = {{"url", Concat(endpoint.url, Text(outline["path"]))}, {"caBundle", endpoint.ca_bundle}};
  webhook["rules"] = At(needs, Text(outline["rules"]));
  webhook["namespaceSelector"]["matchExpressions"] =
      Json::array({LabelTest("kubernetes.io/metadata.name", false, {left_alone.begin(), left_alone.end()}),
                   At(outline, "modeTest", NameOf(settings.default_mode))});
  for (const Json& test : outline["labelTests"]) {
    if (!settings.secrets || test["key"] != kSecretsLabel)
      webhook["namespaceSelector"]["matchExpressions"].push_back(test);
  }
  // The probe webhook gets the server's own dry run, which is the only request that is sent from its namespace.
  if (outline["rules"] == "probe")
    webhook["namespaceSelector"]["matchExpressions"] =
        Json::array({LabelTest("kubernetes.io/metadata.name", true, {endpoint.own_namespace})});
  if (settings.fail_open || (outline["holdsDeletes"] == true && !settings.HoldsDeletes()))
    webhook["failurePolicy"] = "Ignore";
  if (!webhook.contains("matchConditions")) return webhook;
  for (Json& condition : webhook["matchConditions"])
    condition["expression"] = cel::FilledIn(std::string(Text(condition["expression"])), settings);
  return webhook;
}

}  // namespace

Json ReadRules(const std::set<ResourceType>& types, const std::vector<std::string>& verbs) {
  std::map<std::string, std::set<std::string>> by_group;
  for (const ResourceType& type : types) by_group[type.group].insert(type.resource);
  Json rules = Json::array();
  for (const auto& [group, resources] : by_group)
    rules.push_back({{"apiGroups", {group}}, {"resources", resources}, {"verbs", verbs}});
  return rules;
}

Json RegistrationNeeds(const Catalog& catalog) {
  Json needs = {{"webhooks", WebhookOutlines()}, {"timeoutSeconds", kWebhookTimeoutSeconds}};
  for (const char* list :
       {"closed", "open", "annotated", "mutating", "whole", "deployments", "secrets", "deletes", "claimDeletes"})
    needs[list] = Json::array();
  // The second rule matters only once a list of groups has replaced the wildcard.
  needs["protected"] = Json::array(
      {OneRule("*", "*", "DELETE", "*"), OneRule("apps", DeploymentType().resource, "DELETE", "Namespaced")});
  needs["protectedSecrets"] = Json::array({OneRule("", SecretType().resource, "DELETE", "Namespaced")});
  // These are registered even if the trash is off, since it may still hold PVs.
  needs["keptVolumes"] = Json::array({OneRule("", VolumeType().resource, "UPDATE", "Cluster")});
  needs["newVolumes"] = Json::array({OneRule("", VolumeType().resource, "CREATE", "Cluster")});
  needs["probe"] = Json::array({OneRule("", EventType().resource, "CREATE", "Namespaced")});
  std::set<ResourceType> types;
  for (const auto& [key, kind] : catalog.kinds()) {
    AddKindsRules(kind, catalog.settings().trash.has_value(), needs);
    for (const ActivePolicy& active : kind.policies) {
      if (!JudgesEdits(active)) continue;
      // An object of the kind may be read as an owner, as the parent of a Scale, or as what a delete takes along.
      types.insert(kind.match.type);
      types.merge(active.policy->AllUses().types);
      types.insert(active.pack->uses.types.begin(), active.pack->uses.types.end());
    }
  }
  types.erase(SecretType());
  types.erase(NamespaceType());
  needs["rbac"] = ReadRules({NamespaceType()}, {"get"});
  for (const Json& rule : ReadRules(types, {"get", "list"})) needs["rbac"].push_back(rule);
  needs["rbac"].push_back(RbacRule("", VolumeType().resource, {"watch"}));
  AddServerRbac(needs);
  Json generic_checks;
  AddKindsRules(catalog.generic_checks(), false, generic_checks);
  needs["genericOperations"] = FieldPath::Parse("open[0].operations").Get(generic_checks);
  if (generic_checks.contains("deletes")) needs["genericOperations"].push_back("DELETE");
  return needs;
}

std::vector<Json> WebhookConfigurations(const Catalog& catalog, const Endpoint& endpoint) {
  Json needs = RegistrationNeeds(catalog);
  if (!endpoint.protect_groups.empty()) ReplaceWildcard(needs, endpoint.protect_groups);
  std::vector<Json> configurations;
  for (const auto& [kind, name] : {std::pair("ValidatingWebhookConfiguration", kValidatingName),
                                   std::pair("MutatingWebhookConfiguration", kMutatingName)}) {
    Json configuration = {
        {"apiVersion", "admissionregistration.k8s.io/v1"}, {"kind", kind}, {"metadata", {{"name", name}}}};
    // Without this annotation AKS rewrites the namespace selectors, and each apply reverts that.
    configuration["metadata"]["annotations"]["admissions.enforcer/disabled"] = "true";
    for (const Json& outline : needs["webhooks"]) {
      if (Text(outline["configuration"]) == name)
        configuration["webhooks"].push_back(FilledIn(outline, needs, catalog.settings(), endpoint));
    }
    configurations.push_back(std::move(configuration));
  }
  return configurations;
}

}  // namespace stateguard
