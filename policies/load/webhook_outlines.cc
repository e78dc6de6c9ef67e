#include "policies/load/webhook_outlines.h"

#include "policies/load/match_conditions.h"
#include "policies/load/registration.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

enum class Modes : uint8_t { kEnforcing, kAdvisory, kGuarded };

struct Webhook {
  std::string name;
  std::string_view rules;
  std::string_view path = "/validate";
  Modes modes = Modes::kGuarded;
  std::vector<Json> namespace_tests{};
  std::vector<Json> object_tests{};
  std::vector<std::string> conditions{};
  bool fails_closed = false;
};

bool Includes(Modes modes, Mode mode) {
  if (mode == Mode::kOff) return false;
  return modes == Modes::kGuarded || (modes == Modes::kEnforcing) == (mode == Mode::kEnforce || mode == Mode::kStrict);
}

// Selects the namespaces in one of `modes`. That includes those without the label if the default mode is among them.
Json ModeTest(Mode default_mode, Modes modes) {
  const bool by_default = Includes(modes, default_mode);
  std::vector<std::string> values;
  for (size_t i = 0; i < kModeNames.size(); ++i) {
    if (Includes(modes, static_cast<Mode>(i)) != by_default) values.emplace_back(kModeNames.at(i));
  }
  return LabelTest(kModeLabel, !by_default, values);
}

Json OutlineOf(const Webhook& from) {
  Json webhook = {{"name", Concat(from.name, ".stateguard.dev")},
                  {"admissionReviewVersions", {"v1"}},
                  {"failurePolicy", from.fails_closed ? "Fail" : "Ignore"},
                  {"matchPolicy", "Equivalent"},
                  {"sideEffects", "NoneOnDryRun"},
                  {"timeoutSeconds", kWebhookTimeoutSeconds}};
  if (!from.conditions.empty())
    webhook["matchConditions"] = Json::array({{{"name", from.name}, {"expression", Join(from.conditions, " && ")}}});
  if (!from.object_tests.empty()) webhook["objectSelector"]["matchExpressions"] = from.object_tests;
  // No validating call follows /admit, so it has to run again if a later webhook changes the object.
  if (from.path == "/admit") webhook["reinvocationPolicy"] = "IfNeeded";
  Json outline = {{"configuration", from.path == "/validate" ? kValidatingName : kMutatingName},
                  {"path", from.path},
                  {"rules", from.rules},
                  {"webhook", webhook},
                  {"labelTests", from.namespace_tests},
                  {"holdsDeletes", from.fails_closed && from.rules != "closed"}};
  for (size_t i = 0; i < kModeNames.size(); ++i)
    outline["modeTest"][std::string(kModeNames.at(i))] = ModeTest(static_cast<Mode>(i), from.modes);
  return outline;
}

// A webhook has one failure policy, and a match condition cannot see a namespace's labels. So the requests of `base`
// are divided among three webhooks: those that fail closed, the others in enforcing namespaces, and the advisory ones.
Webhook Held(Webhook base, const std::string& condition) {
  base.modes = Modes::kEnforcing;
  base.conditions.push_back(condition);
  base.fails_closed = true;
  return base;
}

Webhook NotHeld(Webhook base, const std::string& condition) {
  base.name = base.name == "spec" ? "other" : base.name + "-other";
  base.modes = Modes::kEnforcing;
  base.conditions.push_back(cel::Not(condition));
  return base;
}

Webhook Advisory(Webhook base) {
  base.name = base.name == "spec" ? "advisory" : base.name + "-advisory";
  base.modes = Modes::kAdvisory;
  return base;
}

Json IsOn(std::string_view key) { return LabelTest(key, true, {"true"}); }
Json IsNotOn(std::string_view key) { return LabelTest(key, false, {"true"}); }

void AddEdits(std::vector<Webhook>& webhooks) {
  const Webhook spec{.name = "spec", .rules = "closed"};
  webhooks.insert(webhooks.end(),
                  {Held(spec, cel::HoldsSpecEdit()),
                   NotHeld(spec, cel::HoldsSpecEdit()),
                   Advisory(spec),
                   {.name = "open", .rules = "open"},
                   {.name = "annotated", .rules = "annotated", .conditions = {cel::SendsAnnotated()}},
                   {.name = "deployments", .rules = "deployments", .conditions = {cel::SendsDeployment()}},
                   {.name = "secrets",
                    .rules = "secrets",
                    .namespace_tests = {IsOn(kSecretsLabel)},
                    .conditions = {cel::SendsSecret()}},
                   {.name = "early", .rules = "mutating", .path = "/mutate"},
                   {.name = "whole", .rules = "whole", .path = "/admit"}});
}

// The protect label decides which webhook gets a delete, so that a guarded kind that has it is sent only once.
void AddDeletes(std::vector<Webhook>& webhooks) {
  const std::vector<Webhook> bases = {{.name = "delete", .rules = "deletes", .object_tests = {IsNotOn(kProtectSwitch)}},
                                      {.name = "protected",
                                       .rules = "protected",
                                       .object_tests = {IsOn(kProtectSwitch)},
                                       .conditions = {cel::SendsProtected()}},
                                      {.name = "protected-secret",
                                       .rules = "protectedSecrets",
                                       .namespace_tests = {IsOn(kSecretsLabel)},
                                       .object_tests = {IsOn(kProtectSwitch)},
                                       .conditions = {cel::SendsProtectedSecret()}}};
  for (const Webhook& base : bases) {
    Webhook advisory = Advisory(base);
    advisory.conditions.push_back(cel::HasNamespace());
    webhooks.insert(webhooks.end(),
                    {Held(base, cel::HoldsProtected()), NotHeld(base, cel::HoldsProtected()), advisory});
  }
}

// A selector has no "or", so each combination of namespace labels that affects PVCs needs its own pair of webhooks.
void AddClaimDeletes(std::vector<Webhook>& webhooks) {
  using enum cel::NamespaceSays;
  const auto add = [&](const char* name, cel::NamespaceSays says, const std::vector<Json>& tests) {
    const Webhook base{.name = name, .rules = "claimDeletes", .namespace_tests = tests};
    webhooks.insert(webhooks.end(), {Held(base, cel::HoldsClaim(says)), NotHeld(base, cel::HoldsClaim(says))});
  };
  const Json unprotected = IsNotOn(kProtectSwitch);
  const Json not_disposable = IsNotOn(kDisposableSwitch);
  add("pvc", kNothing, {unprotected, not_disposable, LabelTest(kTrashSwitch, false, {"false"})});
  add("pvc-in-protected", kProtect, {IsOn(kProtectSwitch)});
  add("pvc-in-disposable", kLetGo, {unprotected, IsOn(kDisposableSwitch)});
  add("pvc-without-trash", kLetGo, {unprotected, not_disposable, LabelTest(kTrashSwitch, true, {"false"})});
  webhooks.push_back(Advisory({.name = "pvc", .rules = "claimDeletes"}));
}

void AddTrash(std::vector<Webhook>& webhooks) {
  const Json is_kept = {{"key", kTrashedLabel}, {"operator", "Exists"}};
  const Webhook kept{.name = "kept-pv",
                     .rules = "keptVolumes",
                     .path = "/mutate",
                     .object_tests = {is_kept},
                     .conditions = {cel::SendsKeptVolume()}};
  // Mutating webhooks run in turn. In the other order, the Retain that the fail-closed one puts back would match the
  // second, and look like a person's request to take the PV out of the trash.
  webhooks.insert(
      webhooks.end(),
      {NotHeld(kept, cel::HoldsKeptVolume()),
       Held(kept, cel::HoldsKeptVolume()),
       {.name = "new-pv", .rules = "newVolumes", .path = "/mutate", .conditions = {cel::SendsNewVolume()}}});
}

}  // namespace

Json LabelTest(std::string_view key, bool in, const std::vector<std::string>& values) {
  return {{"key", key}, {"operator", in ? "In" : "NotIn"}, {"values", values}};
}

Json WebhookOutlines() {
  std::vector<Webhook> webhooks;
  AddEdits(webhooks);
  AddDeletes(webhooks);
  AddClaimDeletes(webhooks);
  AddTrash(webhooks);
  webhooks.push_back({.name = "probe", .rules = "probe", .object_tests = {IsOn(kProbeLabel)}});
  Json outlines = Json::array();
  for (const Webhook& webhook : webhooks) outlines.push_back(OutlineOf(webhook));
  return outlines;
}

}  // namespace stateguard
