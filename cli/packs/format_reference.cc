#include "cli/packs/format_reference.h"

#include <iostream>

#include "policies/cases/cases.h"
#include "policies/load/engine_table.h"
#include "policies/load/short_policies.h"
#include "policies/load/volume.h"
#include "policies/rules/evidence.h"
#include "policies/rules/guarded_field.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// These keys are of use only to the packs for Kubernetes' own kinds, to the generic checks and to the table of engines.
constexpr std::array<std::string_view, 7> kBuiltInKeys = {
    "engines", "helperImages", "matchUnguarded", "statefulKinds", "withPacks", "upgrades", "refusedByKubernetes"};
constexpr std::array<std::string_view, 5> kEngineShapes = {"engineFacts", "image", "setting", "step", "upgradeSteps"};

bool IsForBuiltInPacks(const Shape& shape, const Key& key) {
  return Contains(kEngineShapes, shape.name) || Contains(kBuiltInKeys, key.name) ||
         (shape.name == "policy" && key.name == "dataLoss");
}

void PrintKeys(const Keys& keys) {
  if (!keys.empty()) std::cout << "\n| Key | Type | Meaning |\n| --- | --- | --- |\n";
  for (const Key& key : keys) {
    std::cout << "| `" << key.name << "`" << (key.required ? " (required)" : "") << " | `" << key.type << "` | "
              << key.doc;
    if (!key.choices.empty()) std::cout << " One of: `" << Join(key.choices, "`, `") << "`.";
    std::cout << " |\n";
  }
}

bool IsReusable(std::string_view name) {
  return name == "condition" ||
         std::ranges::find(ReusableRuleKinds(), name, &RuleKind::name) != ReusableRuleKinds().end();
}

// Keys that many kinds share are described once.
void PrintRuleKind(const RuleKind& kind, std::map<std::string_view, std::string_view>& described) {
  std::cout << "\n### " << kind.name << "\n\n" << kind.doc << " Judges";
  for (const Operation operation : kind.operations) std::cout << " `" << NameOf(operation) << "`";
  std::cout << ".\n";
  Keys fresh;
  std::map<std::string_view, std::vector<std::string_view>> shared;
  for (const Key& key : kind.keys) {
    const auto [first, is_new] = described.emplace(key.doc, kind.name);
    if (is_new) {
      fresh.push_back(key);
    } else {
      shared[first->second].push_back(key.name);
    }
  }
  for (const auto& [where, names] : shared)
    std::cout << "Takes `" << Join(names, "`, `") << "` as in [" << where << "]("
              << (IsReusable(kind.name) || !IsReusable(where) ? "" : "formats.md") << "#" << where << ").\n";
  PrintKeys(fresh);
}

void PrintShapes(bool built_in) {
  for (const Shape& shape : Shapes()) {
    Keys keys = shape.keys;
    std::erase_if(keys, [&](const Key& key) { return IsForBuiltInPacks(shape, key) != built_in; });
    if (!keys.empty()) std::cout << "\n## " << shape.name << "\n";
    PrintKeys(keys);
  }
}

void PrintRuleKinds(bool built_in) {
  std::map<std::string_view, std::string_view> described;
  for (const Key& key : ConditionKeys()) described.emplace(key.doc, "condition");
  std::cout << "\n## Rule kinds\n";
  for (const RuleKind& kind : RuleKinds()) {
    if (IsReusable(kind.name) != built_in) {
      PrintRuleKind(kind, described);
      continue;
    }
    for (const Key& key : kind.keys) described.emplace(key.doc, kind.name);
  }
}

struct Example {
  std::string_view key;
  std::string_view value;
};

void PrintExamples(std::string_view title, const Keys& keys, std::initializer_list<Example> examples) {
  std::cout << "\n| " << title << " | Meaning |\n| --- | --- |\n";
  for (const auto& [key, value] : examples) {
    const auto found = std::ranges::find(keys, key, &Key::name);
    if (found == keys.end()) throw std::logic_error(Concat("an example of the unknown key ", key));
    std::cout << "| `" << key << ": " << value << "` | " << found->doc << " |\n";
  }
}

void PrintCommonKeys() {
  std::cout << "\n## What most packs need\n";
  PrintExamples("In a pack", PackKeys(),
                {{"metadata", "{name: acme}"},
                 {"match", "{group: db.example.com, kind: Acme, resource: acmes, scale: spec.replicas}"},
                 {"extends", "crunchy"},
                 {"source", "https://example.com/the-report"},
                 {"engine", "{name: postgres, version: spec.image}"},
                 {"quorum", "{path: spec.voters}"},
                 {"busy", "{path: status.phase, oneOf: [Upgrading]}"},
                 {"conditions", "{paused: {path: $.spec.paused, equals: true}}"},
                 {"effective", "{path: spec.replicas, default: 1}"}});
  PrintExamples("Under `volumes`", VolumeKeys(),
                {{"name", "disk"},
                 {"each", "spec.pools[name]"},
                 {"size", "diskSize"},
                 {"class", "storageClass"},
                 {"claims", "data-{name}-{key}-#"},
                 {"statefulSet", R"("{name}-{key}")"},
                 {"grow", "expands"},
                 {"shrink", "{does: wedges, action: warn}"},
                 {"claimSpec", "wedges"},
                 {"delete", "cascades"},
                 {"instead", "add a pool and drain this one"}});
  const Keys policy = WithGuardedFieldKeys(PolicyKeys());
  PrintExamples("Under `policies`", policy,
                {{"id", "acme/tokens"},
                 {"rule", "frozen"},
                 {"each", "disk"},
                 {"path", "tokens"},
                 {"when", "{path: replicas, atLeast: 1}"},
                 {"unless", "paused"},
                 {"applied", "{path: $.status.tokens}"},
                 {"action", "warn"},
                 {"category", "outage"},
                 {"harm", "A restarted node will not start."},
                 {"remedy", "Keep {old}."}});
  PrintExamples("In a case", CaseKeys(),
                {{"name", "a failed growth undone"},
                 {"given", "{spec.diskSize: 20Gi}"},
                 {"claims", "{data-orders-0: 10Gi}"},
                 {"edit", "{spec.diskSize: 10Gi}"},
                 {"mode", "strict"},
                 {"expect", "allow"}});
}

}  // namespace

std::vector<Shape> Shapes() {
  return {{"pack", PackKeys()},
          {"metadata", MetadataKeys()},
          {"match", MatchKeys()},
          {"volume", VolumeKeys()},
          {"outcome", OutcomeKeys()},
          {"engine", PackEngineKeys()},
          {"quorum", PackQuorumKeys()},
          {"busy", PackBusyKeys()},
          {"policy", PolicyKeys()},
          {"condition", ConditionKeys()},
          {"items", ItemsKeys()},
          {"effective", EffectiveKeys()},
          {"lookup", LookupKeys()},
          {"place", PlaceKeys()},
          {"restartHold", RestartHoldKeys()},
          {"operand", OperandKeys()},
          {"evidence", EvidenceKeys()},
          {"repair", RepairKeys()},
          {"engineFacts", EngineFactsKeys()},
          {"image", LayoutKeys()},
          {"setting", SettingKeys()},
          {"step", RefusalKeys()},
          {"upgradeSteps", UpgradeStepsKeys()},
          {"cases", CasesKeys()},
          {"case", CaseKeys()},
          {"claim", CaseClaimKeys()},
          {"settings", SettingsKeys()},
          {"trash", TrashKeys()},
          {"history", HistoryKeys()},
          {"exempt", ExemptKeys()},
          {"subjects", SubjectsKeys()},
          {"check", CheckKeys()}};
}

void PrintFormatReference() {
  std::cout << "# Formats of packs, cases and settings\n\n<!-- Written by `stateguard schema --markdown`. Run "
               "scripts/generate after changing a key. -->\n\n"
               "`T[]` is one `T` or a list of them, and `{T}` is a map of them. A `condition`, an `alternative` or a "
               "`place`\n"
               "may be the name of one, an `operand` a plain value, and `items` a path with a wildcard. An "
               "`alternative` is a\n"
               "condition. [Another page](built-in-rules.md) has what only the built-in packs need.\n";
  PrintCommonKeys();
  PrintShapes(false);
  PrintRuleKinds(false);
}

void PrintBuiltInReference() {
  std::cout
      << "# Keys and rule kinds of the built-in packs\n\n<!-- Written by `stateguard schema --markdown-built-in`. Run "
         "scripts/generate after changing a key. -->\n\n"
         "Each rule kind here is one built-in check. The keys serve those checks and the table of engines, or are "
         "older\n"
         "spellings. A pack for an operator needs only [the formats page](formats.md).\n";
  PrintShapes(true);
  PrintRuleKinds(true);
}

}  // namespace stateguard
