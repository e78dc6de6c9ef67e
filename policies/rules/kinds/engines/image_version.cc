// A database does not start on files of a version that it cannot read. This reads the images of a workload, and the
// revisions and pods that show which version last ran.

#include "policies/engines/history.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool SavesNothing(const Database& database) {
  const bool appends = database.container.Read({.flags = {"--appendonly"}}).text == "yes";
  return database.engine->cache && database.container.Passes(database.engine->keeps_nothing) && !appends;
}

Faults JudgeImage(const Context& context, const Database& before, const Database& after) {
  if (!before.version || !after.version || before.version->Overlaps(*after.version) || !ShareData(before, after) ||
      SavesNothing(before))
    return {};
  const Engine& engine = *after.engine;
  const Json& workload = *before.workload;
  // Unless the last step is still under way, a step that the files can take needs no lookup.
  if (engine.Refuses(*before.version, *after.version) == nullptr &&
      (IsEmpty(At(workload, "status")) || HasSettled(workload)))
    return {};
  const LastRun last =
      VersionThatLastRan(context.storage(), *context.engines, context.edit->ns, before, *after.version);
  const Refusal* refusal = engine.Refuses(last.version, *after.version);
  if (refusal == nullptr) return {};
  const Truth converts = refusal->up ? BringsUpgradeStep(after, *before.workload) : Truth::kFalse;
  if (converts == Truth::kTrue) return {};
  Fault fault = OfRefusal(*refusal, PathInContainer(after, "image"), last.version, *after.version);
  fault.change = Concat(engine.title, " ", fault.change);
  if (!last.version.Overlaps(*before.version))
    fault.detail += Concat(" The version that last ran is ", last.version.text, ".");
  if (!last.certain) fault.detail += Concat(" If ", last.version.text, " never started on them, this is the way back.");
  if (converts == Truth::kUnknown)
    fault.detail += " A container's name speaks of an upgrade, but nothing shows that it converts the files.";
  // An old fault does not block the next edit.
  fault.only_warns = fault.only_warns || !last.certain || after.doubtful_version || converts == Truth::kUnknown ||
                     engine.Refuses(*before.version, *after.version) == nullptr;
  return {fault};
}

// A fork reads the files of its origin only up to some version.
Faults FindSwappedEngines(const Context& context) {
  const Json& workload = *context.root->old_value;
  std::map<std::pair<std::string, std::string>, std::map<std::string, Database>> by_place;
  for (const Database& after : DatabasesOf(*context.engines, *context.root->new_value)) {
    if (after.place.OnDisk()) by_place[{after.place.disk, after.place.inside}].try_emplace(after.engine->name, after);
  }
  Faults faults;
  for (const Database& before : DatabasesOf(*context.engines, workload)) {
    if (!before.version || !before.KeepsData() || SavesNothing(before)) continue;
    const VersionRange version = *before.version;
    for (const auto& [name, after] : by_place[{before.place.disk, before.place.inside}]) {
      const Refusal* refusal = after.engine->RefusesFilesOf(*before.engine, version);
      if (refusal == nullptr) continue;
      Fault& fault = faults.emplace_back(OfRefusal(*refusal, PathInContainer(after, "image"), version, version));
      fault.change = Concat(before.engine->title, " ", version.text, " -> ", after.engine->title);
      // If the workload is not ready, the edit may be a rollback, so it gets only a warning.
      fault.only_warns = fault.only_warns || !IsReadyOrUnknown(workload);
    }
  }
  return faults;
}

Rule LoadImageVersion(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  for (const ResourceType* type : {&PodType(), &RevisionType(), &ReplicaSetType()}) binder.Reads(*type);
  return [](const Context& context) {
    Faults faults = JudgeDatabases(context, std::bind_front(JudgeImage, std::cref(context)));
    std::ranges::move(JudgeDatabases(context, std::bind_front(JudgeImage, std::cref(context)), ExtensionsOf),
                      std::back_inserter(faults));
    std::ranges::move(FindSwappedEngines(context), std::back_inserter(faults));
    return faults;
  };
}

}  // namespace

RuleKind ImageVersionKind() {
  return {.name = "image-version",
          .doc = "Reports a step of a workload's engine that its files cannot take, from the version that last ran.",
          .keys = {},
          .operations = {Operation::kUpdate},
          .load = LoadImageVersion,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
