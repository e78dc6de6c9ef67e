#include "policies/load/registration.h"

#include <set>

#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr int kTimeoutSeconds = 5;

constexpr std::string_view kSpecEdit =
    "!has(oldObject.metadata.deletionTimestamp) && "
    "(has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != "
    "has(oldObject.spec))";

// Most Deployments keep no data, and their edits are not worth a call. A Scale does not show that, so only one that
// adds a second pod is sent, and none of an autoscaler.
constexpr std::string_view kMountsClaim =
    "request.kind.kind == 'Scale' ? "
    "(has(object.spec.replicas) && object.spec.replicas > 1 && (!has(oldObject.spec.replicas) || "
    "oldObject.spec.replicas <= 1) && "
    "!request.userInfo.username.endsWith(':horizontal-pod-autoscaler')) : "
    "[object, oldObject].exists(o, o != null && has(o.spec.template.spec.volumes) && "
    "o.spec.template.spec.volumes.exists(v, has(v.persistentVolumeClaim)))";

// A release's record holds all of its Secrets, and a database reads no certificate or token only once.
constexpr std::string_view kMayHoldPassword =
    "[object, oldObject].all(o, o == null || !has(o.type) || "
    "!(o.type.startsWith('helm.sh/') || (o.type.startsWith('kubernetes.io/') && o.type != "
    "'kubernetes.io/basic-auth')))";

// Stand in a match condition for a regular expression of those who are exempt.
constexpr std::string_view kExemptUsers = "EXEMPT_USERS";
constexpr std::string_view kExemptGroups = "EXEMPT_GROUPS";

void AddWebhookRule(Json& rules, const Match& match, const std::string& subresource,
                    const std::set<Operation>& operations) {
  Json names = Json::array();
  for (const Operation operation : operations) {
    if (operation != Operation::kScan) names.push_back(NameOf(operation));
  }
  if (names.empty()) return;
  rules.push_back({{"apiGroups", {match.type.group}},
                   {"apiVersions", match.versions.empty() ? Json::array({"*"}) : Json(match.versions)},
                   {"resources", {match.type.resource + subresource}},
                   {"operations", names},
                   {"scope", match.type.namespaced ? "Namespaced" : "Cluster"}});
}

// The same set as the globs, as an RE2 expression.
std::string RegexOf(const std::vector<std::string>& globs) {
  std::vector<std::string> alternatives;
  for (const std::string& glob : globs) {
    std::string& regex = alternatives.emplace_back();
    for (const char c : glob) {
      if (c == '*' || c == '#') {
        regex += c == '*' ? ".*" : "[0-9]+";
      } else {
        regex += Concat(Contains(std::string_view(R"(\.+?()|[]{}^$)"), c) ? "\\" : "", c);
      }
    }
  }
  return Dump(Concat("^(", Join(alternatives, "|"), ")$"));
}

// In CEL: the updates that must not slip through while stateguard is down.
std::string ClosedCondition() {
  return Concat(kSpecEdit, " && !(request.userInfo.username in ", Dump(ControlPlaneUsers()),
                ") && !request.userInfo.username.matches(", kExemptUsers,
                ") && !(has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(", kExemptGroups,
                ")))");
}

Json LabelTest(std::string_view key, bool in, const std::vector<std::string>& values) {
  return {{"key", key}, {"operator", in ? "In" : "NotIn"}, {"values", values}};
}

// Selects the namespaces in one of `modes`, those without the label included if the default is among them.
Json ModeTest(Mode default_mode, const std::set<Mode>& modes) {
  const bool by_default = modes.contains(default_mode);
  std::vector<std::string> values;
  for (size_t i = 0; i < kModeNames.size(); ++i) {
    if (modes.contains(static_cast<Mode>(i)) != by_default) values.emplace_back(kModeNames.at(i));
  }
  return LabelTest(kModeLabel, !by_default, values);
}

// One webhook, with the name of its list of rules, and its test of the mode label under each default mode.
Json WebhookOutline(std::string_view name, std::string_view rules, const std::set<Mode>& modes,
                    const std::string& condition = "") {
  const bool whole = rules == "whole";
  const bool mutates = whole || rules == "mutating";
  Json webhook = {{"name", Concat(name, ".stateguard.dev")},
                  {"admissionReviewVersions", {"v1"}},
                  {"failurePolicy", name == "spec" ? "Fail" : "Ignore"},
                  {"matchPolicy", "Equivalent"},
                  {"sideEffects", "NoneOnDryRun"},
                  {"timeoutSeconds", kTimeoutSeconds}};
  if (!condition.empty()) webhook["matchConditions"] = Json::array({{{"name", name}, {"expression", condition}}});
  // No validating call follows, so it has to see what a later webhook makes of the edit.
  if (whole) webhook["reinvocationPolicy"] = "IfNeeded";
  const std::string_view path = mutates ? "/mutate" : "/validate";
  Json outline = {{"configuration", mutates ? kMutatingName : kValidatingName},
                  {"path", whole ? "/admit" : path},
                  {"rules", rules},
                  {"webhook", webhook}};
  outline["labelTests"] = rules == "secrets" ? Json::array({LabelTest(kSecretsLabel, true, {"true"})}) : Json::array();
  for (size_t i = 0; i < kModeNames.size(); ++i)
    outline["modeTest"][std::string(kModeNames.at(i))] = ModeTest(static_cast<Mode>(i), modes);
  return outline;
}

// What does not fail closed takes three webhooks: a match condition cannot see a namespace's labels, and
// evaluating one costs the API server about as much as a call.
Json WebhookOutlines() {
  const std::set<Mode> enforcing = {Mode::kEnforce, Mode::kStrict};
  const std::set<Mode> guarded = {Mode::kAudit, Mode::kWarn, Mode::kEnforce, Mode::kStrict};
  return Json::array({WebhookOutline("spec", "closed", enforcing, ClosedCondition()),
                      WebhookOutline("other", "closed", enforcing, Concat("!(", ClosedCondition(), ")")),
                      WebhookOutline("advisory", "closed", {Mode::kAudit, Mode::kWarn}),
                      WebhookOutline("open", "open", guarded),
                      WebhookOutline("deployments", "deployments", guarded, std::string(kMountsClaim)),
                      WebhookOutline("secrets", "secrets", guarded, std::string(kMayHoldPassword)),
                      WebhookOutline("early", "mutating", guarded), WebhookOutline("whole", "whole", guarded)});
}

bool JudgesEdits(const ActivePolicy& active) { return active.policy->operations != std::vector{Operation::kScan}; }

// Only by its own pack. What is guarded by its shape alone is not worth an outage.
bool FailsClosed(const GuardedKind& kind) {
  return IsCustomGroup(kind.match.type.group) && std::ranges::any_of(kind.policies, [&](const ActivePolicy& active) {
           return Contains(active.policy->operations, Operation::kUpdate) && active.policy->action == Verdict::kDeny &&
                  std::ranges::find(kind.packs, active.pack, &PackMatch::pack) != kind.packs.end();
         });
}

void AddKindsRules(const GuardedKind& kind, bool has_trash, Json& needs) {
  std::set<Operation> all;
  std::set<Operation> early;
  // Whoever writes an override or a mode has to be seen.
  if (kind.Is(NamespaceType()) || std::ranges::any_of(kind.policies, JudgesEdits))
    all = {Operation::kCreate, Operation::kUpdate};
  for (const ActivePolicy& active : kind.policies) {
    const Policy& policy = *active.policy;
    all.insert(policy.operations.begin(), policy.operations.end());
    if (policy.RunsEarly()) early.insert(policy.operations.begin(), policy.operations.end());
    if (policy.kind->holds_operators) early.insert({Operation::kCreate, Operation::kUpdate});
  }
  early.erase(Operation::kDelete);
  // The commonest request of all is worth saving a call.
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
  // A user's pack may be about Deployments that mount no claim.
  const auto is_built_in = [](const PackMatch& from) { return from.pack->built_in; };
  const bool has_own_webhook =
      (kind.Is(DeploymentType()) && std::ranges::all_of(kind.packs, is_built_in)) || kind.Is(SecretType());
  Json& rules = needs[has_own_webhook ? kind.match.type.resource : "open"];
  AddWebhookRule(rules, kind.match, "", all);
  if (kind.Judges(Operation::kUpdate) && kind.match.scale)
    AddWebhookRule(rules, kind.match, "/scale", {Operation::kUpdate});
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
  for (const Json& test : outline["labelTests"]) webhook["namespaceSelector"]["matchExpressions"].push_back(test);
  if (settings.fail_open) webhook["failurePolicy"] = "Ignore";
  if (!webhook.contains("matchConditions")) return webhook;
  for (Json& condition : webhook["matchConditions"]) {
    auto& text = condition["expression"].get_ref<std::string&>();
    // The later one first, so that a name can hold either word.
    if (const size_t at = text.find(kExemptGroups); at != std::string::npos)
      text.replace(at, kExemptGroups.size(), RegexOf(settings.exempt.groups));
    if (const size_t at = text.find(kExemptUsers); at != std::string::npos)
      text.replace(at, kExemptUsers.size(), RegexOf(settings.exempt.users));
  }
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
  Json needs = {
      {"closed", Json::array()},          {"open", Json::array()},        {"mutating", Json::array()},
      {"whole", Json::array()},           {"deployments", Json::array()}, {"secrets", Json::array()},
      {"webhooks", WebhookOutlines()},    {"specEdit", kSpecEdit},        {"controlPlaneUsers", ControlPlaneUsers()},
      {"timeoutSeconds", kTimeoutSeconds}};
  std::set<ResourceType> types;
  for (const auto& [key, kind] : catalog.kinds()) {
    AddKindsRules(kind, catalog.settings().trash.has_value(), needs);
    for (const ActivePolicy& active : kind.policies) {
      if (!JudgesEdits(active)) continue;
      // As an owner, or as the parent of a Scale.
      if (kind.match.type.namespaced || IsCustomGroup(key.first)) types.insert(kind.match.type);
      types.merge(active.policy->AllUses().types);
      types.insert(active.pack->uses.types.begin(), active.pack->uses.types.end());
    }
  }
  types.erase(SecretType());
  needs["rbac"] = ReadRules({NamespaceType()}, {"get"});
  for (const Json& rule : ReadRules(types, {"get", "list"})) needs["rbac"].push_back(rule);
  needs["trashRbac"] =
      Json::array({{{"apiGroups", {""}}, {"resources", {VolumeType().resource}}, {"verbs", {"get", "list", "patch"}}}});
  Json by_shape;
  AddKindsRules(catalog.by_shape(), false, by_shape);
  needs["genericOperations"] = FieldPath::Parse("open[0].operations").Get(by_shape);
  return needs;
}

std::vector<Json> WebhookConfigurations(const Catalog& catalog, const Endpoint& endpoint) {
  const Json needs = RegistrationNeeds(catalog);
  std::vector<Json> configurations;
  for (const auto& [kind, name] : {std::pair("ValidatingWebhookConfiguration", kValidatingName),
                                   std::pair("MutatingWebhookConfiguration", kMutatingName)}) {
    Json configuration = {
        {"apiVersion", "admissionregistration.k8s.io/v1"}, {"kind", kind}, {"metadata", {{"name", name}}}};
    // Else AKS rewrites the namespace selectors, and each apply undoes that.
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
