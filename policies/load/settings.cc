#include "policies/load/settings.h"

#include "policies/values/quantity.h"
#include "policies/values/suggestion.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array<std::string_view, 3> kActionNames = {"off", "warn", "deny"};

Subjects LoadSubjects(const Config& config, const Keys& keys) {
  if (config) config.Expect(keys);
  return {config["users"].Strings(), config["groups"].Strings()};
}

std::chrono::seconds LoadSpan(const Config& config, std::chrono::seconds least) {
  const auto milliseconds = ParseDuration(ScalarText(config.value()));
  const std::chrono::seconds span(milliseconds.value_or(0) / 1000);
  if (!milliseconds || span < least || span > std::chrono::years(100))
    config.Fail(Concat("write a duration such as 72h or 7d, of at least ", FormatSpan(least)));
  return span;
}

std::optional<HistorySettings> LoadHistory(const Config& config) {
  if (config) config.Expect(HistoryKeys());
  HistorySettings history;
  if (config["keepFor"]) history.keep_for = LoadSpan(config["keepFor"], std::chrono::seconds(1));
  if (config["followUpFor"]) history.follow_up_for = LoadSpan(config["followUpFor"], std::chrono::seconds(1));
  return config["enabled"].BoolOr(true) ? std::optional(history) : std::nullopt;
}

// Returns "" if the pack exists.
std::string ProblemOfPackName(std::string_view name, const Packs& packs) {
  std::vector<std::string> names;
  for (const auto& pack : packs) names.push_back(pack->name);
  return Contains(names, name) ? "" : Concat("unknown pack '", name, "'; ", DidYouMean(name, names));
}

std::string ProblemOfPolicyId(const std::string& id, const Packs& packs) {
  if (WasRemoved(packs, id)) return "";
  if (id.starts_with(kCategoryPrefix)) {
    const std::string category = id.substr(kCategoryPrefix.size());
    return Contains(kCategories, category)
               ? ""
               : Concat("unknown category '", category, "'; accepted: ", Join(kCategories, ", "));
  }
  const std::string pack = id.substr(0, id.find('/'));
  if (std::string problem = ProblemOfPackName(pack, packs); !problem.empty()) return problem;
  std::vector<std::string> ids = PolicyIds(packs);
  std::erase_if(ids, [&](const std::string& other) { return !other.starts_with(pack + "/"); });
  ids.insert(ids.begin(), pack + "/*");
  if (Contains(ids, id)) return "";
  return Concat("unknown policy '", id, "'; ", DidYouMean(id, ids));
}

}  // namespace

bool Subjects::Includes(const User& user) const {
  const auto any_matches = [](const std::vector<std::string>& globs, const std::string& name) {
    return std::ranges::any_of(globs, [&](const std::string& glob) { return MatchesGlob(glob, name); });
  };
  return any_matches(users, user.name) ||
         std::ranges::any_of(user.groups, [&](const std::string& group) { return any_matches(groups, group); });
}

bool Settings::HoldsDeletes() const {
  return trash && !fail_open && (!policies_as_of || policies_as_of >= ParseVersion("0.3"));
}

std::vector<std::string> DefaultDeployers() {
  return {"system:serviceaccount:*argocd-application-controller", "system:serviceaccount:*argocd-server",
          "system:serviceaccount:*:argocd-manager", "system:serviceaccount:*:kustomize-controller",
          "system:serviceaccount:*:helm-controller"};
}

const Keys& SettingsKeys() {
  static const Keys kKeys = {
      {"apiVersion", "string", "The version of this format.", false, {kApiVersion}},
      {"kind", "string", "What this document is.", false, {"Settings"}},
      {"defaultMode",
       "string",
       "The mode of a namespace without the label; `enforce` by default.",
       false,
       {kModeNames.begin(), kModeNames.end()}},
      {"actions",
       "{string}",
       "An action for a policy id, for `PACK/*`, or for `category:NAME`. The first of these that is set counts.",
       false,
       {kActionNames.begin(), kActionNames.end()}},
      {"policiesAsOf", "string",
       "A release, such as \"0.1\". Policies that came later only warn, unless `actions` names them."},
      {"operatorVersions", "{string}",
       "The operator version that runs, by pack. It switches on the policies for older operators."},
      {"trash", "trash", "The trash keeps the PV of each deleted PVC for a while. It is on by default."},
      {"history", "history", "The history records each change, and what came of it. It is on by default."},
      {"exempt", "exempt", "The namespaces, users and groups that are never judged."},
      {"overriders", "subjects", "Who may write an override. By default, anyone who may edit the object may."},
      {"deployers", "string[]",
       "Service accounts that apply people's manifests, and so are not operators. Replaces the default list of Argo CD "
       "and Flux."},
      {"repair", "boolean", "Switch repairs on everywhere."},
      {"holdRestarts", "boolean", "Switch the restart hold on everywhere."},
      {"secrets", "boolean",
       "Send Secrets from every namespace, and not only from those labelled `stateguard.dev/secrets`."},
      {"restrictPods", "boolean",
       "A review that an ordinary pod sends gets no lookup and no write; `true` by default."},
      {"failOpen", "boolean", "Register every webhook to fail open."},
      {"genericResources", "match[]", "Custom resources without a pack, on which the webhook runs the generic checks."},
      {"editableClaimTemplates", "boolean",
       "This cluster, if it is later than 1.37, lets a StatefulSet's volumeClaimTemplates change."},
      {"check", "check", "Settings for `stateguard check`."},
  };
  return kKeys;
}

const Keys& SubjectsKeys() {
  static const Keys kKeys = {
      {"users", "string[]", "User names; `*` stands for any text."},
      {"groups", "string[]", "Group names; `*` stands for any text."},
  };
  return kKeys;
}

const Keys& TrashKeys() {
  static const Keys kKeys = {
      {"enabled", "boolean", "`true` by default. With `false`, the delete of a PVC gets a warning and is final."},
      {"keepFor", "string", "How long a PV is kept once it is released, such as `7d`; `72h` by default."},
      {"minAge", "any",
       "A PV that was provisioned empty within this time is kept for an hour at most; `1h` by default."},
  };
  return kKeys;
}

const Keys& HistoryKeys() {
  static const Keys kKeys = {
      {"enabled", "boolean", "`true` by default."},
      {"keepFor", "string", "How long a Change is kept; `30d` by default."},
      {"followUpFor", "string",
       "How long a change may make no progress before it counts as stuck; `30m` by default. Clearer faults are "
       "reported after a part of that."},
  };
  return kKeys;
}

const Keys& CheckKeys() {
  static const Keys kKeys = {
      {"exclude", "string[]", "Files and folders to skip, as with `--exclude`."},
      {"charts", "string[]", "Folders of charts, from the repository's root, as with `--charts`."},
  };
  return kKeys;
}

const Keys& ExemptKeys() {
  static const Keys kKeys = {{"namespaces", "string[]", "Namespace names."}, SubjectsKeys()[0], SubjectsKeys()[1]};
  return kKeys;
}

std::optional<TrashSettings> LoadTrash(const Config& config) {
  if (config) config.Expect(TrashKeys());
  TrashSettings trash;
  if (config["keepFor"]) trash.keep_for = LoadSpan(config["keepFor"], std::chrono::seconds(1));
  if (config["minAge"]) trash.min_age = LoadSpan(config["minAge"], {});
  return config["enabled"].BoolOr(true) ? std::optional(trash) : std::nullopt;
}

Settings LoadSettings(const Config& config, const Packs& packs) {
  config.Expect(SettingsKeys());
  Settings settings;
  settings.default_mode =
      static_cast<Mode>(config["defaultMode"].Choice(kModeNames, static_cast<size_t>(Mode::kEnforce)));
  settings.policies_as_of = config["policiesAsOf"].AsVersion();
  settings.trash = LoadTrash(config["trash"]);
  settings.history = LoadHistory(config["history"]);
  settings.repair = config["repair"].BoolOr(false);
  settings.hold_restarts = config["holdRestarts"].BoolOr(false);
  settings.secrets = config["secrets"].BoolOr(false);
  settings.restrict_pods = config["restrictPods"].BoolOr(true);
  settings.fail_open = config["failOpen"].BoolOr(false);
  const auto note = [&](const Config& at, const std::string& problem) {
    if (!problem.empty()) settings.unknown_names.push_back(Printable(Concat(at.Where(), ": ", problem)));
  };
  for (const auto& [id, action] : config["actions"].Map()) {
    note(action, ProblemOfPolicyId(id, packs));
    if (!action) action.Fail(Concat("the action is missing; accepted: ", Join(kActionNames, ", ")));
    settings.actions[id] = static_cast<Settings::Action>(action.Choice(kActionNames));
  }
  for (const auto& [pack, text] : config["operatorVersions"].Map()) {
    const auto version = text.AsVersion();
    if (!version) text.Fail("the version is missing");
    note(text, ProblemOfPackName(pack, packs));
    settings.operator_versions[pack] = *version;
  }
  settings.exempt = LoadSubjects(config["exempt"], ExemptKeys());
  for (const Config& ns : config["exempt"]["namespaces"].List()) {
    if (FoldToDns(ns.String()) != ns.String()) ns.Fail(Concat("'", ns.String(), "' is not the name of a namespace"));
    settings.exempt_namespaces.push_back(ns.String());
  }
  if (config["overriders"]) settings.overriders = LoadSubjects(config["overriders"], SubjectsKeys());
  if (config["deployers"]) settings.deployers.users = config["deployers"].Strings();
  for (const Config& item : config["genericResources"].List()) settings.generic_resources.push_back(LoadMatch(item));
  settings.editable_claim_templates = config["editableClaimTemplates"].BoolOr(false);
  if (config["check"]) config["check"].Expect(CheckKeys());
  settings.excluded_files = config["check"]["exclude"].Strings();
  settings.chart_folders = config["check"]["charts"].Strings();
  return settings;
}

}  // namespace stateguard
