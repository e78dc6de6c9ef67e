#include "policies/load/policy.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array<std::string_view, 3> kWithPacksNames = {"never", "where-silent", "always"};

std::vector<std::string_view> RuleKindNames() {
  std::vector<std::string_view> names;
  for (const RuleKind& kind : RuleKinds()) names.push_back(kind.name);
  return names;
}

std::string LoadPolicyId(const Config& config, std::string_view pack) {
  std::string id = config.String();
  const std::string prefix = Concat(pack, "/");
  const std::string name = id.substr(std::min(id.size(), prefix.size()));
  if (!id.starts_with(prefix) || name.empty() || FoldToDns(name) != name) {
    config.Fail(Concat("an id is '", prefix, "NAME', in lower-case letters, digits and dashes"));
  }
  return id;
}

std::vector<Operation> LoadOperations(const Config& config, const RuleKind& kind) {
  if (!config) return kind.operations;
  std::vector<std::string_view> accepted;
  accepted.reserve(kind.operations.size());
  for (const Operation operation : kind.operations) accepted.push_back(NameOf(operation));
  std::vector<Operation> operations;
  for (const Config& item : config.List()) operations.push_back(kind.operations.at(item.Choice(accepted)));
  return operations;
}

}  // namespace

std::vector<FieldPath> Policy::Fields() const {
  const Places places = each ? Places(each, &each->spellings) : nullptr;
  std::vector<FieldPath> fields;
  for (const FieldPath& path : paths.empty() ? std::vector<FieldPath>(1) : paths) {
    for (FieldPath& field : PathUse{path, places}.Spellings()) {
      if (!field.steps().empty() && !Contains(fields, field)) fields.push_back(std::move(field));
    }
  }
  return fields;
}

Uses Policy::AllUses() const {
  Uses uses = own_uses;
  if (each) uses.Add(each->uses);
  return uses;
}

const Keys& PolicyKeys() {
  static const Keys kKeys = {
      {"id", "string", "`PACK/NAME`. Overrides and settings refer to it, so it never changes.", true},
      {"rule", "string", "The rule kind.", true, RuleKindNames()},
      {"category",
       "string",
       "The kind of harm. For `data-loss`, strict mode and the protect label deny a warning, and the disposable label "
       "silences it.",
       false,
       {kCategories.begin(), kCategories.end()}},
      {"harm", "string", "What goes wrong, as a sentence with placeholders.", true},
      {"remedy", "string", "What to do instead, as a sentence with placeholders.", true},
      {"afterwards", "string", "For a delete: what can still be done once it is admitted, when `remedy` is too late."},
      {"source", "string[]", "The evidence: a link, a place in the operator's source, or a name from `sources`."},
      {"seen", "string",
       "The version of the operator on which the harm was seen. Without it, the harm is known only from reading."},
      {"action",
       "string",
       "`deny` by default. `allow` is for a policy that only repairs.",
       false,
       {kVerdictNames.begin(), kVerdictNames.end()}},
      {"dataLoss", "boolean",
       "`false` is for a `data-loss` warning that only hints at a loss, which strict mode and the protect label leave "
       "alone. `true` implies `category: data-loss`."},
      {"irreversible", "boolean",
       "It destroys data that the trash cannot keep, such as a topic. People and deployers are denied, and other "
       "service accounts are warned. It implies `category: data-loss`, and takes no `action`."},
      {"each", "string",
       "A scope, a volume, or a path of entries. The policy judges them one by one, and its paths start at the entry "
       "unless they "
       "begin with `$.`."},
      {"kinds", "string[]", "Only these of the kinds that the pack matches."},
      {"operations",
       "string[]",
       "Only these of the operations that the rule kind judges.",
       false,
       {kOperationNames.begin(), kOperationNames.end()}},
      {"when", "condition[]", "All must hold."},
      {"unless", "alternative[]", "None may hold."},
      {"warnWhen", "alternative[]", "If one holds, a denial becomes a warning."},
      {"change", "string", "Replaces the rule's own words for what changed."},
      {"since", "string", "The release of stateguard that added it. It only warns while `policiesAsOf` is earlier."},
      {"operatorsBelow", "string", "Applies only if the settings name an operator version below this one."},
      {"warnIfVersionUnset", "boolean", "With `operatorsBelow`: warn while the settings name no version."},
      {"refusedByKubernetes", "boolean",
       "Kubernetes refuses the edit anyway. The policy then runs in `/mutate` too, and cannot be overridden."},
      {"sparesOperators", "boolean",
       "It leaves alone a service account with `operator` or `controller` in its name, unless that is a deployer."},
      {"withPacks",
       "string",
       "Under `matchUnguarded`: whether it holds for custom resources that have a pack too. `where-silent` leaves out "
       "the fields that their pack covers, and what it has reported.",
       false,
       {kWithPacksNames.begin(), kWithPacksNames.end()}},
      {"repair", "repair", "The safe patch, where repairs are switched on."},
  };
  return kKeys;
}

std::vector<std::string> LoadSources(const Config& config, const PackNames& names) {
  std::vector<std::string> sources;
  for (const Config& item : config.List()) {
    const std::string text = item.String();
    const auto named = names.sources.find(text);
    if (named == names.sources.end() && !names.sources.empty() && text.find_first_of(" :/") == std::string::npos) {
      std::vector<std::string_view> accepted;
      accepted.reserve(names.sources.size());
      for (const auto& [name, source] : names.sources) accepted.emplace_back(name);
      item.Fail(Concat("unknown source '", text, "'; accepted: ", Join(accepted, ", ")));
    }
    sources.push_back(named == names.sources.end() ? text : named->second);
  }
  return sources;
}

Policy LoadPolicy(const Config& config, std::string_view pack, const PackNames& names) {
  if (!config["rule"]) config.Fail(Concat("a policy needs a 'rule'; accepted: ", Join(RuleKindNames(), ", ")));
  Policy policy;
  policy.kind = &RuleKinds()[config["rule"].Choice(RuleKindNames())];
  Keys keys = PolicyKeys();
  keys.insert(keys.end(), policy.kind->keys.begin(), policy.kind->keys.end());
  config.Expect(keys);

  policy.id = LoadPolicyId(config["id"], pack);
  policy.where = config.Where();
  policy.kinds = config["kinds"].Strings();
  policy.with_packs = static_cast<Policy::WithPacks>(config["withPacks"].Choice(kWithPacksNames));
  policy.operations = LoadOperations(config["operations"], *policy.kind);
  policy.each = LoadEach(config["each"], names);

  Binder binder = BinderFor(policy.each.get(), names, policy.own_uses);
  policy.rule = policy.kind->load(config, binder);
  for (const Config& path : config["path"].List()) policy.paths.push_back(path.Path());
  policy.requirement = Join(DescribeTests(config), " and ");
  policy.when = LoadConditions(config["when"], binder);
  policy.unless = LoadAlternatives(config["unless"], binder);
  policy.warn_when = LoadAlternatives(config["warnWhen"], binder);
  policy.change = TextTemplate(config["change"], binder);
  policy.harm = TextTemplate(config["harm"], binder);
  policy.remedy = TextTemplate(config["remedy"], binder);
  policy.afterwards = TextTemplate(config["afterwards"], binder);
  policy.sources = LoadSources(config["source"], names);

  policy.seen = config["seen"].StringOr("");
  policy.spares_operators = config["sparesOperators"].BoolOr(false);
  policy.since = config["since"].AsVersion();
  policy.operators_below = config["operatorsBelow"].AsVersion();
  policy.warns_if_version_unset = config["warnIfVersionUnset"].BoolOr(false);
  policy.action = static_cast<Verdict>(config["action"].Choice(kVerdictNames, static_cast<size_t>(Verdict::kDeny)));
  policy.irreversible = config["irreversible"].BoolOr(false);
  if (policy.irreversible && config["action"]) config["action"].Fail("'irreversible' decides the action; leave it out");
  if (config["category"]) policy.category = kCategories.at(config["category"].Choice(kCategories));
  policy.data_loss = policy.irreversible || config["dataLoss"].BoolOr(policy.category == kDataLoss);
  if (policy.data_loss) policy.category = kDataLoss;
  policy.refused_by_kubernetes = config["refusedByKubernetes"].BoolOr(false);
  if (config["repair"]) policy.repair.emplace(config["repair"]);
  if (policy.action == Verdict::kAllow && !policy.repair)
    config["action"].Fail("'action: allow' does nothing without a 'repair'");
  return policy;
}

}  // namespace stateguard
