#include "policies/load/pack.h"

#include "policies/load/engine_table.h"
#include "policies/load/short_policies.h"
#include "policies/load/volume.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string LoadDnsName(const Config& config, bool may_be_empty = false) {
  std::string name = config.StringOr("");
  if (FoldToDns(name) != name || (name.empty() && !may_be_empty))
    config.Fail(Concat("'", name, "' must be lower-case letters, digits, dots and dashes"));
  return name;
}

// Records that the pack covers `field`, and the fields from which it inherits.
void DescribeField(const FieldPath& field, const Config& pack_config, Pack& pack) {
  if (Contains(pack.described, field)) return;
  pack.described.push_back(field);
  for (const Config& step : pack_config["effective"].List()) {
    if (!step["from"]) continue;
    const FieldPath heir = step["path"].Path();
    const FieldPath from = step["from"].Path();
    if (!from.rooted() || heir.steps().size() > field.steps().size() || !heir.Covers(field)) continue;
    pack.described.push_back(
        FieldPath().Then(from.steps()).Then(std::span(field.steps()).subspan(heir.steps().size())));
  }
}

void AddPolicy(const Config& item, const Config& pack_config, const PackNames& names, Pack& pack,
               bool is_about_its_fields = true) {
  Policy policy = LoadPolicy(item, pack.name, names);
  std::vector<std::string_view> kinds;
  kinds.reserve(pack.matches.size());
  for (const Match& match : pack.matches) kinds.emplace_back(match.type.kind);
  for (const Config& kind : item["kinds"].List()) std::ignore = kind.Choice(kinds);
  if (std::ranges::find(pack.policies, policy.id, &Policy::id) != pack.policies.end())
    item["id"].Fail(Concat("the id ", policy.id, " is used twice"));
  if (Contains(pack.removed_ids, policy.id))
    item["id"].Fail(Concat("the id ", policy.id, " is listed under 'removed', and an id is never used again"));
  if (policy.sources.empty()) policy.sources = LoadSources(pack_config["source"], names);
  if (policy.category.empty() && pack_config["category"])
    policy.category = kCategories.at(pack_config["category"].Choice(kCategories));
  if (!policy.since) policy.since = pack_config["metadata"]["since"].AsVersion();
  // A policy on the whole spec, or a `busy` policy, does not cover any particular field.
  if (item["path"] && Contains(policy.operations, Operation::kUpdate) && is_about_its_fields) {
    for (const FieldPath& field : policy.Fields()) {
      if (field.steps().size() > 1) DescribeField(field, pack_config, pack);
    }
  }
  policy.own_uses.paths.shrink_to_fit();
  pack.policies.push_back(std::move(policy));
}

// Records that the pack covers a disk's size and StorageClass, and the fields that `effective` takes them from.
void DescribeVolume(const Config& volume, const Config& pack_config, const Binder& binder, Pack& pack) {
  for (const char* key : {"size", "class"}) {
    if (!volume[key]) continue;
    for (const FieldPath& field : binder.Spell(volume[key].Path())) {
      DescribeField(field, pack_config, pack);
      const auto takes_it_from_elsewhere = [&](const Config& step) {
        return (step["from"] || step["overriddenBy"]) && step["path"].Path().Covers(field);
      };
      const auto& steps = field.steps();
      if (std::ranges::none_of(pack_config["effective"].List(), takes_it_from_elsewhere)) continue;
      pack.described.push_back(FieldPath::Parse("spec.**").Then(steps.back()));
      if (std::string_view(key) == "size") pack.described.push_back(FieldPath::Parse("spec.**.requests.storage"));
    }
  }
}

void AddVolume(const Config& volume, const Config& pack_config, PackNames& names, Pack& pack) {
  volume.Expect(VolumeKeys());
  const std::string name = LoadDnsName(volume["name"]);
  const auto scope = LoadVolumeScope(volume, names);
  if (!names.scopes.emplace(name, scope).second)
    volume["name"].Fail(Concat("a scope or volume is named ", name, " already"));
  pack.volumes.push_back(scope);
  Uses unused;
  DescribeVolume(volume, pack_config, BinderFor(scope.get(), names, unused), pack);
  for (const Document& policy : PoliciesOfVolume(volume, pack.name, *scope, names))
    AddPolicy(Config(policy), pack_config, names, pack);
}

// A pack may match Secrets only with rule kinds that are made for them. Any other could show a Secret's values.
bool OnlyJudgesSecrets(const Config& config) {
  const auto is_for_secrets = [](const Config& policy) {
    const auto kind = std::ranges::find(RuleKinds(), Text(policy["rule"].value()), &RuleKind::name);
    return kind != RuleKinds().end() && kind->judges_secrets;
  };
  return std::ranges::all_of(config["policies"].List(), is_for_secrets) &&
         std::ranges::none_of(std::array{"volumes", "engine", "quorum", "busy"},
                              [&](const char* key) { return static_cast<bool>(config[key]); });
}

std::shared_ptr<const EngineTable> LoadEngines(const Config& config) {
  if (!config["engines"] && !config["helperImages"]) return nullptr;
  auto table = std::make_shared<EngineTable>();
  for (const Config& item : config["engines"].List()) table->Add(LoadEngine(item));
  table->AddHelpers(config["helperImages"].Strings());
  return table;
}

}  // namespace

const Keys& PackKeys() {
  static const Keys kKeys = {
      {"apiVersion", "string", "The version of this format.", true, {kApiVersion}},
      {"kind", "string", "What this document is.", true, {"PolicyPack"}},
      {"metadata", "metadata", "The pack's name.", true},
      {"extends", "string",
       "A pack whose facts and policies this one inherits, under its own name. An item with the same name or id "
       "changes the "
       "inherited one key by key, and `null` takes a key away. `seen` is not inherited."},
      {"without", "string[]", "Inherited policies to leave out, by the name after the slash."},
      {"removed", "string[]",
       "Policies that it once had, by the name after the slash. Settings and overrides may still name them."},
      {"match", "match[]", "The kinds that it guards."},
      {"volumes", "volume[]", "Its disks, and what the operator does when they change. The usual policies follow."},
      {"engine", "engine[]", "The engine that it runs, whose version steps then give `PACK/version-step`."},
      {"quorum", "quorum[]", "A count of members who vote, which gives `PACK/quorum`."},
      {"busy", "busy[]",
       "When the operator is still carrying out the last edit, so that another is unsafe. Gives `PACK/busy`."},
      {"policies", "policy[]", "Policies that are written out in full."},
      {"source", "string[]", "The evidence for each policy that names none."},
      {"category",
       "string",
       "The category of each policy that names none.",
       false,
       {kCategories.begin() + 1, kCategories.end()}},
      {"sources", "{string}", "Evidence that several policies cite, by name."},
      {"conditions", "{condition[]}", "Conditions that several policies use, by name. All of a list must hold."},
      {"effective", "effective[]", "Defaults and inheritance, applied in order to the old and the new object."},
      {"lookups", "{lookup}", "How to find what belongs to the object."},
      {"scopes", "{place[]}", "Named sets of entries, for `each`. An item may be the name of an earlier one."},
      {"failedWhen", "alternative[]",
       "How the status shows that the operator has failed, where the follow-up cannot tell by the usual words."},
      {"restartHold", "restartHold", "When this operator's pod-template changes must not be held."},
      {"engines", "engineFacts[]", "Additions to the table of database engines."},
      {"helperImages", "string[]",
       "An image with one of these words in its name is never taken for an engine, whatever its variables."},
      {"matchUnguarded", "boolean", "Guard custom resources that no other pack matches."},
      {"statefulKinds", "match[]",
       "With `matchUnguarded`, the webhook runs the generic checks on these kinds, and fails open."},
  };
  return kKeys;
}

const Keys& MetadataKeys() {
  static const Keys kKeys = {
      {"name", "string", "The first part of each policy id.", true},
      {"title", "string", "What people call the operator."},
      {"description", "string", "Which version was studied, and what the pack cannot see."},
      {"since", "string", "The `since` of each policy that has none."},
      {"abstract", "boolean", "It guards nothing itself, and is only there to be extended."},
  };
  return kKeys;
}

const Keys& MatchKeys() {
  static const Keys kKeys = {
      {"group", "string", "The API group; empty for the core group."},
      {"kind", "string", "The kind.", true},
      {"resource", "string", "Its plural, as `kubectl api-resources` shows it.", true},
      {"versions", "string[]", "The versions to register. Left out, all are."},
      {"namespaced", "boolean", "False for a cluster-scoped kind."},
      {"scale", "string", "The field that its `/scale` subresource sets."},
      {"nameLabel", "string", "The label on its StatefulSets and PVCs that holds its name."},
      {"labels", "{string}", "Other labels that they all carry."},
      {"upgrades", "boolean", "Its operator converts the files of an older version, so `generic` lets a raise pass."},
  };
  return kKeys;
}

const Keys& RestartHoldKeys() {
  static const Keys kKeys = {
      {"never", "boolean", "Never hold restarts. This is for an operator that deletes its StatefulSet on any error."},
      {"releasedWhen", "alternative[]", "Conditions on the owner, one of which releases the hold."},
  };
  return kKeys;
}

Match LoadMatch(const Config& config, bool may_be_secrets) {
  config.Expect(MatchKeys());
  Match match{.type = {.group = LoadDnsName(config["group"], true),
                       .kind = config["kind"].String(),
                       .resource = LoadDnsName(config["resource"]),
                       .namespaced = config["namespaced"].BoolOr(true)}};
  if (match.type.group.empty() && Contains(std::array{"pods", "nodes", "secrets", "events"}, match.type.resource) &&
      !(may_be_secrets && match.type.kind == SecretType().kind)) {
    config["resource"].Fail("stateguard stays out of the way of pods, nodes, secrets and events");
  }
  for (const Config& version : config["versions"].List()) match.versions.push_back(LoadDnsName(version));
  if (match.versions.size() == 1) match.type.version = match.versions.front();
  if (config["scale"]) match.scale = config["scale"].Path();
  if (match.scale && match.scale->HasWildcard()) config["scale"].Fail("'scale' must name one field");
  match.upgrades = config["upgrades"].BoolOr(false);
  match.name_label = config["nameLabel"].StringOr("");
  for (const auto& [label, value] : config["labels"].Map()) match.labels[label] = value.String();
  return match;
}

Pack LoadPack(const Document& document) {
  const Config config(document);
  config.Expect(PackKeys());
  const Config metadata = config["metadata"];
  metadata.Expect(MetadataKeys());

  Pack pack;
  pack.name = LoadDnsName(metadata["name"]);
  pack.title = metadata["title"].StringOr(pack.name);
  pack.description = Trim(metadata["description"].StringOr(""));
  if (config["without"]) config["without"].Fail("'without' needs 'extends'");
  for (const Config& name : config["removed"].List()) pack.removed_ids.push_back(Concat(pack.name, "/", name.String()));
  for (const Config& item : config["match"].List()) pack.matches.push_back(LoadMatch(item, OnlyJudgesSecrets(config)));
  pack.engines = LoadEngines(config);
  pack.matches_unguarded = config["matchUnguarded"].BoolOr(false);
  for (const Config& item : config["statefulKinds"].List()) pack.stateful_kinds.push_back(LoadMatch(item));
  if (pack.matches.empty() && !pack.matches_unguarded && (!pack.engines || config["policies"] || config["volumes"]))
    config.Fail("'match' is missing. It names the kinds that the pack guards.");

  PackNames names;
  for (const auto& [name, item] : config["conditions"].Map()) names.conditions.emplace(name, item);
  for (const auto& [name, item] : config["sources"].Map()) names.sources.emplace(name, item.String());
  Binder binder(pack.uses, names.conditions);
  for (const Config& item : config["effective"].List()) pack.effective.emplace_back(item, binder);
  pack.lookups = names.lookups = LoadLookups(config["lookups"], binder);
  // The paths of these conditions are read from a lookup, so a review need not be parsed for them.
  Uses looked_up;
  Binder stored(looked_up, names.conditions);
  pack.failed_when = LoadAlternatives(config["failedWhen"], stored);
  if (const Config hold = config["restartHold"]) {
    hold.Expect(RestartHoldKeys());
    pack.never_held = hold["never"].BoolOr(false);
    pack.hold_released_when = LoadAlternatives(hold["releasedWhen"], stored);
  }
  for (const auto& [name, item] : config["scopes"].Map()) names.scopes[name] = LoadScope(item, names);
  for (const Config& volume : config["volumes"].List()) AddVolume(volume, config, names, pack);
  for (const Document& policy : ShortPolicies(config, pack.name)) AddPolicy(Config(policy), config, names, pack);
  for (const Document& policy : BusyPolicies(config, pack.name)) AddPolicy(Config(policy), config, names, pack, false);
  for (const Config& item : config["policies"].List()) AddPolicy(item, config, names, pack);
  pack.policies.shrink_to_fit();
  return pack;
}

std::shared_ptr<const EngineTable> EnginesOf(const Packs& packs) {
  std::vector<std::shared_ptr<const EngineTable>> tables;
  for (const auto& pack : packs) {
    // The built-in table, whose pack matches no kind, comes first, so that the others can add to it.
    if (pack->engines)
      tables.insert(pack->has_built_in_name && pack->matches.empty() ? tables.begin() : tables.end(), pack->engines);
  }
  if (tables.size() == 1) return tables.front();
  auto all = std::make_shared<EngineTable>();
  for (const auto& table : tables) all->Add(*table);
  return all;
}

bool WasRemoved(const Packs& packs, std::string_view id) {
  return std::ranges::any_of(packs, [&](const auto& pack) { return Contains(pack->removed_ids, id); });
}

std::vector<std::string> PolicyIds(const Packs& packs) {
  std::vector<std::string> ids;
  for (const auto& pack : packs) {
    for (const Policy& policy : pack->policies) ids.push_back(policy.id);
  }
  return ids;
}

const Policy* FindPolicy(const Packs& packs, std::string_view id) {
  for (const auto& pack : packs) {
    const auto found = std::ranges::find(pack->policies, id, &Policy::id);
    if (found != pack->policies.end()) return &*found;
  }
  return nullptr;
}

}  // namespace stateguard
