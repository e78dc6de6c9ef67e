// Some settings are written to disk at the first start. Changing one later does nothing, or stops the database. This
// reads the variables and flags of the database's container.

#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Faults JudgeFixed(const Database& before, const Database& after) {
  Faults faults;
  for (const Setting& setting : after.engine->fixed) {
    const auto from = before.container.Read(setting);
    const auto to = after.container.Read(setting);
    if (!from.text || !to.text || from.text == to.text || !ShareData(before, after)) continue;
    const bool is_variable =
        !setting.env.empty() &&
        std::ranges::none_of(setting.flags, std::bind_front(&Container::HasFlag, &after.container));
    const auto given = std::ranges::find_if(
        setting.env, [&](const std::string& name) { return !after.container.Variable(name).is_null(); });
    const std::string name =
        is_variable && given != setting.env.end() ? *given : Join(is_variable ? setting.env : setting.flags, " or ");
    faults.push_back({.path = PathInContainer(after, is_variable ? "env" : "args"),
                      .change = Concat(name, ": ", Show(*from.text), " -> ", Show(*to.text)),
                      .detail = setting.why,
                      .before = Show(*from.text),
                      .after = Show(*to.text)});
  }
  return faults;
}

// These are passwords, so no value is shown.
Faults JudgeFirstStart(const Database& before, const Database& after) {
  Faults faults;
  for (const std::string& name : after.layout->first_start) {
    const Json& from = At(before.container.Variable(name), "value");
    const Json& to = At(after.container.Variable(name), "value");
    if (from.is_null() || to.is_null() || from == to || !ShareData(before, after)) continue;
    faults.push_back({.path = PathInContainer(after, "env"), .change = name + " changed"});
  }
  return faults;
}

Rule LoadFixedSetting(const Config& policy, Binder& binder) {
  binder.ReadsDatabases();
  const auto judge = policy["of"].String() == "disk" ? JudgeFixed : JudgeFirstStart;
  return [judge](const Context& context) { return JudgeDatabases(context, judge); };
}

}  // namespace

RuleKind FixedSettingKind() {
  return {.name = "fixed-setting",
          .doc = "Reports a changed setting of a workload's engine, on the same data.",
          .keys = {{"of",
                    "string",
                    "One that is fixed on disk, or a variable that counts only at the first start.",
                    true,
                    {"disk", "first-start"}}},
          .operations = {Operation::kUpdate},
          .load = LoadFixedSetting,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
