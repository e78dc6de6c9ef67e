// The root of an ext filesystem holds lost+found, and an engine that needs an empty directory never starts there. This
// reads the mounts of a workload's database, its PVC and the StorageClass.

#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/block_storage.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool NeedsEmptyRoot(const Database& database) {
  const auto& only_in = database.engine->empty_folder_only_in;
  const bool is_affected = !only_in || (database.version && database.version->Overlaps(*only_in));
  return database.engine->needs_empty_folder && is_affected && database.place.OnDisk() && database.place.certain &&
         database.place.inside.empty();
}

const Json& ClaimOrTemplateOf(const Context& context, const Database& database) {
  if (!database.place.claim.empty()) return context.storage().Get(ClaimType(), context.edit->ns, database.place.claim);
  for (const Json& each : TemplatesOf(*database.workload)) {
    if (database.place.claim_template == NameOf(each)) return each;
  }
  return Null();
}

Faults FindDataAtVolumeRoot(const Context& context) {
  const Json& workload = *context.root->new_value;
  const std::vector<Database> stored = DatabasesOf(*context.engines, *context.root->old_value);
  Faults faults;
  for (const Database& database : DatabasesOf(*context.engines, workload)) {
    const Database* before = Counterpart(database, stored);
    if (!NeedsEmptyRoot(database) || (before != nullptr && before->place.OnDisk())) continue;
    const Json& claim = ClaimOrTemplateOf(context, database);
    const Json& storage_class = StorageClassFor(context.storage(), claim);
    if (!MakesLostAndFound(storage_class) || HasDataSource(claim)) continue;
    faults.push_back({.path = PathInContainer(database, "volumeMounts"),
                      .change = Concat(database.engine->title, "'s data folder is the root of ", database.place.disk),
                      .detail = Concat("StorageClass ", NameOf(storage_class), " formats its PVs in that way.")});
  }
  // A pod spec that mentions lost+found, as in a flag or an init container, is assumed to handle it.
  if (faults.empty() || Dump(PodSpecOf(workload)).find("lost+found") != std::string::npos) return {};
  const auto is_old = [&](const Json* each) { return IsOlderThan(*each, std::chrono::hours(1), context.edit->time); };
  return std::ranges::any_of(DataClaimsOf(context.storage(), context.edit->ns, workload).objects, is_old) ? Faults()
                                                                                                          : faults;
}

Rule LoadVolumeRoot(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  for (const ResourceType* type : {&ClaimType(), &StorageClassType()}) binder.Reads(*type);
  return FindDataAtVolumeRoot;
}

}  // namespace

RuleKind VolumeRootKind() {
  return {.name = "volume-root",
          .doc = "Reports an engine that needs an empty directory, and gets the root of a new block volume.",
          .keys = {},
          .operations = {Operation::kCreate, Operation::kUpdate},
          .load = LoadVolumeRoot,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
