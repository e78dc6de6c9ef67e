// A database that finds no files in its data folder starts empty, and looks healthy. This reads the pod template's
// mounts, volumes and variables, and the volumeClaimTemplates.

#include "policies/engines/history.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

enum class FolderHarm : uint8_t { kLeft, kOtherClaim, kNoClaim };
constexpr std::array<std::string_view, 3> kFolderHarmNames = {"left", "other-claim", "no-claim"};

std::string Describe(const DataPlace& place) {
  constexpr size_t kMaxBytes = 400;
  if (place.kind == DataPlace::Kind::kHidden)
    return OneLine(Concat(place.folder, " in the image's own volume, which hides ", place.disk), kMaxBytes);
  if (!place.OnDisk()) return OneLine(Concat(place.folder, " on no PVC"), kMaxBytes);
  return OneLine(
      Concat(place.folder, " on ", place.disk, place.inside.empty() ? "" : Concat(" (its folder ", place.inside, ")")),
      kMaxBytes);
}

bool ReturnsToEarlierPlace(const Context& context, const Database& before, const Database& after) {
  return after.place.OnDisk() &&
         std::ranges::any_of(EarlierRevisions(context.storage(), context.edit->ns, *before.workload),
                             [&](const Json& revision) {
                               const std::vector<Database> databases = DatabasesOf(*context.engines, revision);
                               const Database* earlier = Counterpart(after, databases);
                               return earlier != nullptr && earlier->place.disk == after.place.disk &&
                                      earlier->place.inside == after.place.inside;
                             });
}

// If the data folder is not known, the only sign of harm is that the container keeps none of its old disk mounts.
Faults JudgeMounts(const Database& before, const Database& after) {
  const auto contents = [](const Database& database) {
    std::vector<std::string> mounts = DiskMountsOf(*database.workload, database.container);
    for (std::string& mount : mounts) mount.erase(mount.rfind(" at "));
    return mounts;
  };
  const std::vector<std::string> kept = contents(after);
  const auto is_kept = [&](const std::string& mount) { return Contains(kept, mount); };
  if (!before.KeepsData() || std::ranges::any_of(contents(before), is_kept)) return {};
  return {{.path = PathInContainer(after, "volumeMounts"),
           .change = Concat(after.engine->title, " no longer sees the files that it had"),
           .only_warns = true}};
}

Faults JudgeMove(FolderHarm harm, const Context& context, const Database& before, const Database& after) {
  const DataPlace& from = before.place;
  const DataPlace& to = after.place;
  if (!from.OnDisk() || to.kind == DataPlace::Kind::kUnknown)
    return harm == FolderHarm::kLeft ? JudgeMounts(before, after) : Faults();
  if (to.OnDisk() && from.disk == to.disk && from.inside == to.inside) return {};
  if ((to.OnDisk() && from.disk != to.disk) != (harm == FolderHarm::kOtherClaim) ||
      (to.OnDisk() && FetchesFilesOf(after, before)))
    return {};
  Fault fault{.path = PathInContainer(after, "volumeMounts"),
              .change = Concat(after.engine->title, "'s data folder moves"),
              .detail = Concat("It was ", Describe(from), ", and would be ", Describe(to), "."),
              .before = Describe(from),
              .after = Describe(to)};
  const bool changes_major = before.version && after.version && before.version->Major() != after.version->Major();
  // A config file or a script may move the folder along, and another container may move the files.
  const bool may_move_along = !to.certain || !from.certain ||
                              Items(At(PodSpecOf(*after.workload), "initContainers")).size() >
                                  Items(At(PodSpecOf(*before.workload), "initContainers")).size();
  fault.only_warns = changes_major || after.engine->cache || (may_move_along && (to.OnDisk() || after.KeepsData())) ||
                     !IsReadyOrUnknown(*before.workload) ||
                     (harm == FolderHarm::kLeft && ReturnsToEarlierPlace(context, before, after));
  return {fault};
}

Faults FindDataOnNoClaim(const Context& context) {
  const Json& workload = *context.root->new_value;
  // The webhook is never sent such a Deployment, and `check` gives the same answers.
  if (context.edit->IsOf(DeploymentType()) && ClaimsNamedBy(workload).empty()) return {};
  const std::vector<Database> databases = DatabasesOf(*context.engines, workload);
  Faults faults;
  for (const Database& database : databases) {
    const auto keeps_it = [&](const Database& other) { return other.engine == database.engine && other.KeepsData(); };
    if (database.engine->cache || database.place.kind == DataPlace::Kind::kUnknown ||
        database.container.Passes(database.engine->keeps_nothing) || std::ranges::any_of(databases, keeps_it))
      continue;
    faults.push_back({.path = PathInContainer(database, "volumeMounts"),
                      .change = Concat(database.engine->title, "'s data folder is ", Describe(database.place)),
                      .after = Show(database.place.folder),
                      .protected_by = ""});
  }
  return faults;
}

Rule LoadDataFolder(const Config& policy, Binder& binder) {
  binder.ReadsDatabases();
  const auto harm = static_cast<FolderHarm>(policy["finds"].Choice(kFolderHarmNames));
  if (harm == FolderHarm::kNoClaim) return FindDataOnNoClaim;
  for (const ResourceType* type : {&RevisionType(), &ReplicaSetType()}) binder.Reads(*type);
  return [harm](const Context& context) {
    return JudgeDatabases(context, std::bind_front(JudgeMove, harm, std::cref(context)));
  };
}

}  // namespace

RuleKind DataFolderKind() {
  return {.name = "data-folder",
          .doc = "Asks on which PVC, and where in it, the data of a workload's engine lies.",
          .keys = {{"finds",
                    "string",
                    "A folder that leaves its PVC or moves within it; one that moves to another PVC; one on no PVC.",
                    true,
                    {kFolderHarmNames.begin(), kFolderHarmNames.end()}}},
          .operations = {Operation::kCreate, Operation::kUpdate},
          .load = LoadDataFolder,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
