#include "policies/engine/registration.h"

#include <set>

#include "policies/core/text.h"
#include "policies/engine/surroundings.h"

namespace stateguard {
namespace {

constexpr int kTimeoutSeconds = 5;

constexpr std::string_view kSpecEdit =
    "!has(oldObject.metadata.deletionTimestamp) && "
    "(has(object.spec) && has(oldObject.spec) ? object.spec != oldObject.spec : has(object.spec) != "
    "has(oldObject.spec))";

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
std::string ClosedCondition(const Subjects& exempt) {
  std::vector<std::string> users = ControlPlaneUsers();
  users.insert(users.end(), exempt.users.begin(), exempt.users.end());
  std::string condition = Concat(kSpecEdit, " && !request.userInfo.username.matches(", RegexOf(users), ")");
  if (exempt.groups.empty()) return condition;
  return Concat(condition, " && !(has(request.userInfo.groups) && request.userInfo.groups.exists(g, g.matches(",
                RegexOf(exempt.groups), ")))");
}

Json LabelTest(std::string_view key, bool in, const std::vector<std::string>& values) {
  return {{"key", key}, {"operator", in ? "In" : "NotIn"}, {"values", values}};
}

// Selects the namespaces in one of `modes`, those without the label included if the default is among them.
Json ModeTest(const Settings& settings, const std::set<Mode>& modes) {
  const bool by_default = modes.contains(settings.default_mode);
  std::vector<std::string> values;
  for (size_t i = 0; i < kModeNames.size(); ++i) {
    if (modes.contains(static_cast<Mode>(i)) != by_default) values.emplace_back(kModeNames.at(i));
  }
  return LabelTest(kModeLabel, !by_default, values);
}

Json ReadRules(const std::set<ResourceType>& types) {
  std::map<std::string, std::set<std::string>> by_group;
  for (const ResourceType& type : types) by_group[type.group].insert(type.resource);
  Json rules = Json::array({{{"apiGroups", {""}}, {"resources", {"namespaces"}}, {"verbs", {"get"}}}});
  for (const auto& [group, resources] : by_group) {
    rules.push_back({{"apiGroups", {group}}, {"resources", resources}, {"verbs", Json::array({"get", "list"})}});
  }
  return rules;
}

}  // namespace

Json RegistrationNeeds(const Catalog& catalog) {
  Json needs = {{"closed", Json::array()},
                {"open", Json::array()},
                {"mutating", Json::array()},
                {"specEdit", kSpecEdit},
                {"controlPlaneUsers", ControlPlaneUsers()},
                {"timeoutSeconds", kTimeoutSeconds}};
  std::set<ResourceType> types;
  for (const auto& [key, target] : catalog.targets()) {
    std::set<Operation> all;
    std::set<Operation> early;
    for (const ActivePolicy& active : target.policies) {
      const Policy& policy = *active.policy;
      if (policy.operations == std::vector{Operation::kScan}) continue;
      // Whoever writes an override has to be seen.
      all.insert({Operation::kCreate, Operation::kUpdate});
      all.insert(policy.operations.begin(), policy.operations.end());
      if (policy.RunsEarly()) early.insert(policy.operations.begin(), policy.operations.end());
      if (policy.kind->holds_operators) early.insert({Operation::kCreate, Operation::kUpdate});
      types.insert(target.match.type);
      types.insert(policy.uses.types.begin(), policy.uses.types.end());
      types.insert(active.pack->uses.types.begin(), active.pack->uses.types.end());
    }
    early.erase(Operation::kDelete);
    AddWebhookRule(needs["mutating"], target.match, "", early);
    const bool judges_updates = target.Judges(Operation::kUpdate);
    // A resource that is guarded only by its shape is not worth an outage.
    if (judges_updates && IsCustomGroup(key.first) && target.pack != nullptr) {
      AddWebhookRule(needs["closed"], target.match, "", {Operation::kUpdate});
      all.erase(Operation::kUpdate);
    }
    AddWebhookRule(needs["open"], target.match, "", all);
    if (judges_updates && target.match.scale)
      AddWebhookRule(needs["open"], target.match, "/scale", {Operation::kUpdate});
  }
  needs["rbac"] = ReadRules(types);
  return needs;
}

std::vector<Json> WebhookConfigurations(const Catalog& catalog, const Endpoint& endpoint) {
  const Settings& settings = catalog.settings();
  const Json needs = RegistrationNeeds(catalog);
  std::set<std::string> left_alone(settings.exempt_namespaces.begin(), settings.exempt_namespaces.end());
  left_alone.insert({"kube-system", endpoint.own_namespace});

  const auto webhook = [&](std::string_view name, std::string_view route, const Json& rules,
                           const std::set<Mode>& modes, const std::string& condition) {
    Json hook = {{"name", Concat(name, ".stateguard.dev")},
                 {"admissionReviewVersions", {"v1"}},
                 {"clientConfig", {{"url", Concat(endpoint.url, route)}, {"caBundle", endpoint.ca_bundle}}},
                 {"failurePolicy", name == "spec" && !settings.fail_open ? "Fail" : "Ignore"},
                 {"matchPolicy", "Equivalent"},
                 {"sideEffects", "NoneOnDryRun"},
                 {"timeoutSeconds", kTimeoutSeconds},
                 {"rules", rules}};
    hook["namespaceSelector"]["matchExpressions"] =
        Json::array({LabelTest("kubernetes.io/metadata.name", false, {left_alone.begin(), left_alone.end()}),
                     ModeTest(settings, modes)});
    if (!condition.empty()) hook["matchConditions"] = Json::array({{{"name", name}, {"expression", condition}}});
    return hook;
  };
  const auto configuration = [](std::string_view kind, std::string_view name,
                                const std::vector<Json>& webhooks) -> Json {
    return {{"apiVersion", "admissionregistration.k8s.io/v1"},
            {"kind", kind},
            {"metadata", {{"name", name}}},
            {"webhooks", webhooks}};
  };

  const std::string closed = ClosedCondition(settings.exempt);
  const std::set<Mode> enforcing = {Mode::kEnforce, Mode::kStrict};
  const std::set<Mode> guarded = {Mode::kAudit, Mode::kWarn, Mode::kEnforce, Mode::kStrict};
  // What does not fail closed takes three webhooks: a match condition cannot see a namespace's labels, and
  // evaluating one costs the API server about as much as a call.
  return {configuration("ValidatingWebhookConfiguration", kValidatingName,
                        {webhook("spec", "/validate", needs["closed"], enforcing, closed),
                         webhook("other", "/validate", needs["closed"], enforcing, Concat("!(", closed, ")")),
                         webhook("advisory", "/validate", needs["closed"], {Mode::kAudit, Mode::kWarn}, ""),
                         webhook("open", "/validate", needs["open"], guarded, "")}),
          configuration("MutatingWebhookConfiguration", kMutatingName,
                        {webhook("early", "/mutate", needs["mutating"], guarded, "")})};
}

}  // namespace stateguard
