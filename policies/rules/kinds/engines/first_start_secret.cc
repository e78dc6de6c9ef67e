// A database keeps the password of its first start in its files, so a Secret that changes later locks its clients out.
// This reads which keys of the Secret change, and the workloads and PVCs of its namespace.

#include "policies/engines/first_start.h"
#include "policies/engines/image.h"
#include "policies/rules/rule.h"
#include "policies/storage/disks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/trash_notes.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Reports whether the database has been through its first start. An install may create a Secret moments after its
// workload and PVC, so a new PVC does not show that.
bool HasStarted(const Context& context, const Json& workload, const std::vector<const Json*>& claims) {
  if (AsCount(At(workload, "status", "readyReplicas")) > 0) return true;
  if (context.edit->operation != Operation::kCreate) return IsEmpty(At(workload, "status")) || !claims.empty();
  return std::ranges::any_of(claims,
                             [&](const Json* claim) { return IsOlderThan(*claim, kInstallTakes, context.edit->time); });
}

void AddChangedFirstStartKeys(const Context& context, const Database& database, Faults& faults) {
  const Edit& edit = *context.edit;
  for (const auto& [key, variable] : FirstStartKeys(database, edit.name)) {
    const Json& before = At(edit.old_object, "data", key);
    const Json& after = At(edit.new_object, "data", key);
    const FieldPath path = FieldPath::Parse("data").Field(key);
    if (before == after || ((before.is_null() || before == "empty") && edit.operation != Operation::kCreate) ||
        std::ranges::find(faults, path, &Fault::path) != faults.end())
      continue;
    std::vector<const Json*> claims = context.storage().List(ClaimType(), edit.ns).objects;
    std::erase_if(claims, [&](const Json* claim) {
      return !Mounts(*database.workload, NameOf(*claim)) || !HoldsData(*claim, Null());
    });
    if (!HasStarted(context, *database.workload, claims)) return;
    const std::string_view what = before.is_null() ? "made anew" : "changed";
    faults.push_back(
        {.path = path,
         .change = std::string(after.is_null() ? "deleted" : what),
         .detail = Concat(KindAndName(*database.workload), " gives it to ", database.engine->title, " as ", variable,
                          claims.empty() ? "" : Concat(", whose data is on ", NameOf(*claims.front())), ".")});
  }
}

// Returns the engine that the PVC's name or labels mention, if it keeps a password in its files. Otherwise it returns
// null.
const Engine* EngineNamedBy(const EngineTable& table, const Json& claim) {
  const std::vector<std::string> words =
      WordsOfName(Concat(NameOf(claim), "-", Label(claim, "app"), "-", Label(claim, "app.kubernetes.io/name")));
  for (const Engine& engine : table.engines()) {
    for (const Layout& layout : engine.layouts) {
      const auto is_named = [&](const std::string& repository) { return Contains(words, Image(repository).name()); };
      if (!layout.first_start.empty() && std::ranges::any_of(layout.repositories, is_named)) return &engine;
    }
  }
  return nullptr;
}

// An install creates its Secrets before its workloads, so only a PVC that an earlier install has left can show that the
// data exists.
Faults FindLeftClaimOfRelease(const Context& context) {
  const Edit& edit = *context.edit;
  const auto& data = Members(At(edit.new_object, "data"));
  const auto key =
      std::ranges::find_if(data, [](const auto& entry) { return MatchesGlob("*password*", Lower(entry.first)); });
  if (key == data.end()) return {};
  for (const Json* claim : context.storage().List(ClaimType(), edit.ns).objects) {
    // A chart's Secret often lacks the component label that its PVCs have, so it borrows the PVC's for the comparison.
    Json secret = edit.new_object;
    for (const char* label : {"app.kubernetes.io/component", "component"}) {
      if (At(secret, "metadata", "labels").is_object() && Label(secret, label).empty())
        secret["metadata"]["labels"][label] = Label(*claim, label);
    }
    if (PhaseOf(*claim) != "Bound" || IsTerminating(*claim) || !IsOfSameApplication(*claim, secret, Null())) continue;
    const Engine* engine = EngineNamedBy(*context.engines, *claim);
    if (engine == nullptr || IsInUse(context.storage(), edit.ns, *claim)) continue;
    return {{.path = FieldPath::Parse("data").Field(key->first),
             .change = "made anew",
             .detail = Concat("An earlier install has left ", engine->title, "'s PVC ",
                              NameDisks({{claim, &Null(), Fate::kRetained}}), ".")}};
  }
  return {};
}

Faults FindFirstStartKeys(const Context& context) {
  const Edit& edit = *context.edit;
  if (At(edit.old_object, "data") == At(edit.new_object, "data")) return {};
  Faults faults;
  for (const ResourceType* type : {&StatefulSetType(), &DeploymentType()}) {
    for (const Json* workload : context.storage().List(*type, edit.ns).objects) {
      // An operator sets the password in the database too.
      if (IsTerminating(*workload) || !ControllerOf(*workload).is_null()) continue;
      for (const Database& database : DatabasesOf(*context.engines, *workload)) {
        if (database.KeepsData()) AddChangedFirstStartKeys(context, database, faults);
      }
    }
  }
  return faults.empty() && edit.operation == Operation::kCreate ? FindLeftClaimOfRelease(context) : faults;
}

Rule LoadFirstStartSecret(const Config& /*policy*/, Binder& binder) {
  binder.Reads("data");
  binder.Reads("stringData");
  for (const ResourceType* type :
       {&ClaimType(), &StatefulSetType(), &DeploymentType(), &DaemonSetType(), &CronJobType(), &PodType()})
    binder.Reads(*type);
  return FindFirstStartKeys;
}

}  // namespace

RuleKind FirstStartSecretKind() {
  return {.name = "first-start-secret",
          .doc =
              "Reports a key of a Secret that changes, goes or is made anew while a database keeps the old value in "
              "its files.",
          .keys = {},
          .operations = {Operation::kCreate, Operation::kUpdate, Operation::kDelete},
          .load = LoadFirstStartSecret,
          .judges_secrets = true};
}

}  // namespace stateguard
