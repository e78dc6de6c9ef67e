#include "policies/cases/cases.h"

#include "policies/cases/fixtures.h"
#include "policies/load/catalog_files.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array<std::string_view, 5> kExpectations = {"allow", "pass", "warn", "deny", "repair"};

Json ClaimOfCase(const std::string& name, const Config& config) {
  const bool is_short = !config.value().is_object();
  if (!is_short) config.Expect(CaseClaimKeys());
  const std::string size = is_short ? config.String() : config["size"].String();
  Json claim = {{"apiVersion", "v1"},
                {"kind", "PersistentVolumeClaim"},
                {"metadata", {{"name", name}, {"labels", config["labels"].value()}}}};
  claim["spec"] = {{"storageClassName", config["class"].StringOr("standard")},
                   {"resources", {{"requests", {{"storage", size}}}}}};
  claim["status"] = {{"phase", "Bound"}, {"capacity", {{"storage", config["capacity"].StringOr(size)}}}};
  return claim;
}

Json ClassOfCase(std::string_view name, bool expands) {
  Json storage_class = {{"apiVersion", "storage.k8s.io/v1"},
                        {"kind", "StorageClass"},
                        {"metadata", {{"name", name}}},
                        {"allowVolumeExpansion", expands}};
  if (name == "keep") storage_class["reclaimPolicy"] = "Retain";
  if (name == "standard")
    storage_class["metadata"]["annotations"]["storageclass.kubernetes.io/is-default-class"] = "true";
  return storage_class;
}

Edit ScaleOfCase(const Json& parent, const Config& config, const Packs& packs) {
  Edit edit = EditBetween(parent, parent);
  for (const auto& pack : packs) {
    for (const Match& match : pack->matches) {
      if (match.type.group != edit.group || match.type.kind != edit.kind || !match.scale) continue;
      edit.kind = "Scale";
      edit.resource = match.type.resource;
      edit.subresource = "scale";
      edit.old_object = {{"spec", {{"replicas", match.scale->Get(parent)}}}};
      edit.new_object = {{"spec", {{"replicas", config.Integer()}}}};
      return edit;
    }
  }
  config.Fail(Concat("no pack gives ", edit.kind, " a 'scale' field"));
}

Edit EditOfCase(const Json& given, const Config& config, const Packs& packs) {
  if (std::ranges::count_if(std::array{"edit", "create", "delete", "scale", "scan"},
                            [&](const char* key) { return static_cast<bool>(config[key]); }) != 1) {
    config.Fail("a case needs exactly one of: edit, create, delete, scale, scan");
  }
  if (config["scale"]) return ScaleOfCase(given, config["scale"], packs);
  if (config["edit"]) return EditBetween(given, WithChanges(given, config["edit"]));
  if (config["create"]) return EditBetween(nullptr, WithChanges(given, config["create"]));
  Edit edit = config["scan"] ? EditBetween(nullptr, WithChanges(given, config["scan"])) : EditBetween(given, nullptr);
  if (config["scan"]) edit.operation = Operation::kScan;
  edit.options = config["delete"].value();
  return edit;
}

Settings SettingsOfCase(const Config& config, const Case& test, const Packs& packs) {
  Settings settings = config["settings"] ? LoadSettings(config["settings"], packs) : Settings();
  RefuseUnknownNames(settings);
  settings.repair = settings.repair || test.expect == Case::Expect::kRepair;
  if (config["mode"]) settings.default_mode = static_cast<Mode>(config["mode"].Choice(kModeNames));
  if (const auto version = config["operatorVersion"].AsVersion())
    settings.operator_versions[test.policy.substr(0, test.policy.find('/'))] = *version;
  return settings;
}

// The name is KIND or KIND.GROUP.
ResourceType TypeOfCase(const std::string& name) {
  const size_t dot = name.find('.');
  if (dot != std::string::npos) return {.group = name.substr(dot + 1), .kind = name.substr(0, dot)};
  for (const ResourceType* type :
       {&DeploymentType(), &ReplicaSetType(), &RevisionType(), &StatefulSetType(), &StorageClassType()}) {
    if (type->kind == name) return *type;
  }
  return {.kind = name};
}

Case LoadCase(const Config& file, const std::string& policy, const Config& config, const Packs& packs) {
  config.Expect(CaseKeys());
  const Json given = WithChanges(file["object"].value(), config["given"]);
  Case test;
  test.policy = policy;
  test.name = config["name"].String();
  test.where = config.Where();
  test.edit = EditOfCase(given, config, packs);
  test.edit.user.name = config["as"].StringOr("somebody");
  test.edit.time = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);
  test.cluster = {ClassOfCase("standard", true), ClassOfCase("fast", true), ClassOfCase("fixed", false),
                  ClassOfCase("keep", true)};
  for (const Config* level : {&file, &config}) {
    // An item may be a fixture that is itself a list.
    for (const Config& item : (*level)["cluster"].List()) {
      for (const Config& object : item.List()) test.cluster.push_back(object.value());
    }
  }
  for (const Config& claims : config["claims"].List()) {
    for (const auto& [name, claim] : claims.Map()) test.cluster.push_back(ClaimOfCase(name, claim));
  }
  if (config["scale"]) test.cluster.push_back(given);
  for (const std::string& kind : config["unavailable"].Strings()) test.unavailable.push_back(TypeOfCase(kind));
  test.server_version = config["serverVersion"].AsVersion();
  test.expect = static_cast<Case::Expect>(config["expect"].Choice(kExpectations));
  test.settings = SettingsOfCase(config, test, packs);
  test.has_own_settings = config["settings"] || config["mode"] || config["operatorVersion"] || test.settings.repair;
  if (config["dataLoss"]) test.data_loss = config["dataLoss"].BoolOr(true);
  test.mentions = config["mentions"].Strings();
  if (test.expect == Case::Expect::kRepair && !config["patched"]) config.Fail("'expect: repair' needs 'patched'");
  if (config["patched"]) test.patched = WithChanges(test.edit.new_object, config["patched"]);
  return test;
}

}  // namespace

ObjectStore Case::MakeCluster(const std::function<Json(const Json&)>& kept) const {
  ObjectStore store;
  for (const Json& object : cluster) store.Add(kept(object));
  for (const ResourceType& type : unavailable)
    store.Withhold(type, {.status = Reading::Status::kUnavailable, .error = "the case withholds it"});
  if (server_version) store.SetServerVersion(*server_version);
  return store;
}

const Keys& CasesKeys() {
  static const Keys kKeys = {
      {"apiVersion", "string", "The version of this format.", true, {kApiVersion}},
      {"kind", "string", "What this document is.", true, {"PolicyCases"}},
      {"fixtures", "{any}",
       "Values by name. `$NAME` stands for one, as a value or in place of a path. `{$NAME: {PATH: VALUE}}` is that "
       "value with those paths set. `$$NAME` is the text `$NAME`."},
      {"object", "map", "The manifest from which each case starts.", true},
      {"cluster", "map[]",
       "Objects for lookups to find. The StorageClasses `standard` (the default) and `fast` expand, `fixed` does "
       "not, and `keep` retains its PVs."},
      {"cases", "{case[]}", "The cases, by policy id.", true},
  };
  return kKeys;
}

const Keys& CaseKeys() {
  static const Keys kKeys = {
      {"name", "string", "What it shows.", true},
      {"expect",
       "string",
       "`deny`, `warn` or `repair` by this policy; `pass` for nothing from it; `allow` for nothing from any.",
       true,
       {kExpectations.begin(), kExpectations.end()}},
      {"given", "{any}[]", "Paths to set in the object beforehand. `null` removes. A list is applied in order."},
      {"edit", "{any}[]", "Update it, by setting these paths."},
      {"create", "{any}[]", "Create it, with these paths set."},
      {"delete", "map", "Delete it, with these DeleteOptions."},
      {"scale", "integer", "Scale it to this count."},
      {"scan", "{any}[]", "Scan it, with these paths set."},
      {"claims", "{claim}[]", "Bound PVCs for lookups to find, by name."},
      {"cluster", "map[]", "More objects for lookups to find."},
      {"unavailable", "string[]", "Kinds whose lookups fail. A custom one is written `KIND.GROUP`."},
      {"as", "string", "The user."},
      {"mode", "string", "The namespace's mode; `enforce` by default.", false, {kModeNames.begin(), kModeNames.end()}},
      {"settings", "settings", "Any other settings."},
      {"operatorVersion", "string", "The operator version in the settings."},
      {"serverVersion", "string", "The version of Kubernetes."},
      {"dataLoss", "boolean", "Whether the policy's finding must mean data loss."},
      {"mentions", "string[]", "Text that the answer must contain."},
      {"patched", "{any}", "All the paths that the repair sets."},
  };
  return kKeys;
}

const Keys& CaseClaimKeys() {
  static const Keys kKeys = {
      {"size", "string", "The request. A PVC may be written as this alone.", true},
      {"capacity", "string", "The capacity; by default the request."},
      {"class", "string", "The StorageClass; by default `standard`."},
      {"labels", "{string}", "Its labels."},
  };
  return kKeys;
}

std::vector<Case> LoadCases(const Document& document, const Packs& packs) {
  const Document expanded = WithFixtures(document);
  const Config file(expanded);
  file.Expect(CasesKeys());
  if (Text(At(file["object"].value(), "kind")).empty())
    file["object"].Fail("'object' must be a manifest with apiVersion and kind");
  std::vector<Case> cases;
  for (const auto& [policy, list] : file["cases"].Map()) {
    if (WasRemoved(packs, policy)) continue;
    if (FindPolicy(packs, policy) == nullptr) list.Fail(Concat("no pack has a policy '", policy, "'"));
    for (const Config& item : list.List()) cases.push_back(LoadCase(file, policy, item, packs));
  }
  return cases;
}

}  // namespace stateguard
