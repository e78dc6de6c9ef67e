#include "policies/engines/last_run.h"

#include "policies/document/field_path.h"
#include "policies/engines/database.h"
#include "policies/engines/history.h"
#include "policies/engines/image.h"
#include "policies/model/marks.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr int kLastRunVersion = 1;

bool IsOnClaim(const DataPlace& place, const Json& workload, const Json& claim) {
  const auto ordinal = ReplicaOfClaim(workload, NameOf(claim));
  return place.claim == NameOf(claim) ||
         (ordinal && std::ranges::any_of(TemplatesOf(workload), [&](const Json& each) {
            return ClaimNameFor(workload, each, *ordinal) == NameOf(claim) && place.claim_template == NameOf(each);
          }));
}

// Returns the mount by which a container can write to the PVC.
std::optional<Mount> MountOfClaim(const Json& workload, const Json& container, const Json& claim) {
  for (Mount& mount : ClaimMountsOf(workload, container)) {
    if (IsOnClaim(mount.place, workload, claim)) return std::move(mount);
  }
  return std::nullopt;
}

// Returns the position of the database that writes to the PVC, or else of the first container that can.
std::optional<size_t> WriterOfClaim(const EngineTable& table, const Json& workload, const Json& claim) {
  const auto& containers = Items(At(PodSpecOf(workload), "containers"));
  const auto writes = [&](const Json& container) { return MountOfClaim(workload, container, claim).has_value(); };
  for (const Database& database : DatabasesOf(table, workload)) {
    if (writes(database.container.spec())) return static_cast<size_t>(&database.container.spec() - containers.data());
  }
  const auto first = std::ranges::find_if(containers, writes);
  return first == containers.end() ? std::nullopt : std::optional(static_cast<size_t>(first - containers.begin()));
}

std::optional<Database> DatabaseIn(const EngineTable& table, const Json& workload, const Json& container) {
  for (Database& database : DatabasesOf(table, workload)) {
    if (database.container.name() == Text(At(container, "name"))) return std::move(database);
  }
  return std::nullopt;
}

Json LastRunNotedOn(const Json& volume) {
  Json noted = ParseJson(Annotation(volume, kLastRunAnnotation)).value_or(Json());
  if (At(noted, "version") != kLastRunVersion) return nullptr;
  return noted;
}

}  // namespace

std::string LastRunOn(const EngineTable& table, const Json& workload, const Json& claim, const Json& volume) {
  const auto writer = WriterOfClaim(table, workload, claim);
  // The edits of a stopped workload were judged from what last ran, so its template counts too.
  const bool has_run = HasSettled(workload) || ReplicasOf(workload) == 0;
  const Json noted = LastRunNotedOn(volume);
  if (!writer || (!has_run && !noted.is_null())) return "";
  const Json& pod = PodSpecOf(workload);
  const Json& container = pod["containers"][*writer];
  const Json& own_user = At(container, "securityContext", "runAsUser");
  Json run = {{"version", kLastRunVersion},
              {"workload", KindAndName(workload)},
              {"claimUid", UidOf(claim)},
              {"image", OneLine(Text(At(container, "image")), 512)},
              {"user", own_user.is_null() ? At(pod, "securityContext", "runAsUser") : own_user},
              {"fsGroup", At(pod, "securityContext", "fsGroup")},
              {"certain", has_run}};
  if (const auto database = DatabaseIn(table, workload, container)) {
    run["engine"] = database->engine->name;
    if (database->version) run["engineVersion"] = database->version->text;
    if (database->place.OnDisk() && database->place.certain && IsOnClaim(database->place, workload, claim))
      run["directory"] = OneLine(database->place.inside, 512);
  }
  return Same(run, noted) ? "" : Dump(run);
}

// Nothing else of the old pod is known, so the predecessor is the new workload with the old image, user and directory.
std::optional<Predecessor> RememberedBy(const EngineTable& table, const Json& workload, const Json& claim,
                                        const Json& volume) {
  const Json run = LastRunNotedOn(volume);
  const auto writer = WriterOfClaim(table, workload, claim);
  if (run.is_null() || !writer) return std::nullopt;
  Json pod = PodSpecOf(workload);
  Json& container = pod["containers"][*writer];
  const bool has_same_image = Image(Text(At(run, "image"))).name() == Image(Text(At(container, "image"))).name();
  // A tool with another image that mounts the PVC is not a successor of the workload that the PV's annotation records.
  if (!has_same_image && (At(run, "engine").is_null() || !DatabaseIn(table, workload, container))) return std::nullopt;
  container["image"] = At(run, "image");
  FieldPath::Parse("securityContext.runAsUser").Set(container, At(run, "user"));
  FieldPath::Parse("securityContext.runAsUser").Set(pod, nullptr);
  FieldPath::Parse("securityContext.fsGroup").Set(pod, At(run, "fsGroup"));
  const Json plain = SettledOn(workload, pod, ReplicasOf(workload));
  const auto database = DatabaseIn(table, plain, container);
  const Json& directory = At(run, "directory");
  const bool has_moved = database && directory.is_string() && !database->place.folder.empty() &&
                         !(database->place.OnDisk() && database->place.inside == Text(directory));
  if (const auto mount = MountOfClaim(workload, container, claim); has_moved && mount)
    container["volumeMounts"] = {
        {{"name", mount->volume}, {"mountPath", database->place.folder}, {"subPath", directory}}};
  // Somebody may have wiped the disk before binding the PV to another PVC by hand. And where the directory differs, a
  // second application may be moving into a folder of its own.
  const bool has_same_data =
      Text(At(run, "claimUid")) == UidOf(claim) || !Annotation(volume, kRestoredAnnotation).empty();
  const bool has_same_name = Text(At(run, "workload")) == KindAndName(workload);
  if (has_moved && !has_same_name) return std::nullopt;
  return Predecessor{SettledOn(workload, std::move(pod), ReplicasOf(workload)),
                     Concat("PVC ", NameOf(claim), " has data already, and its PV remembers that ",
                            Text(At(run, "workload")), " last ran ", Text(At(run, "image")), " on it."),
                     At(run, "certain") == true && has_same_data};
}

}  // namespace stateguard
