// Files keep their owner when a pod starts to run as another user, and a new fsGroup rewrites their group and mode.
// Either can keep a database from starting. This reads the security contexts and mounts of a workload, and its PVCs.

#include "policies/engines/history.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// The container that writes a workload's files, and the user and fsGroup that it runs with.
struct Writer {
  const Json* container = &Null();
  std::optional<int64_t> image_user{};
  std::optional<int64_t> user{};
  std::optional<int64_t> fs_group{};
};

// The writer is the database, or else the first container that mounts a PVC.
Writer WriterOf(const EngineTable& table, const Json& workload) {
  const Json& pod = PodSpecOf(workload);
  Writer writer{.fs_group = Integer(At(pod, "securityContext", "fsGroup"))};
  const auto writes = [&](const Json& container) {
    return !std::ranges::all_of(ClaimMountsOf(workload, container), LooksLikeScratch);
  };
  const auto& containers = Items(At(pod, "containers"));
  if (const auto first = std::ranges::find_if(containers, writes); first != containers.end())
    writer.container = &*first;
  for (const Database& database : DatabasesOf(table, workload)) {
    if (!writes(database.container.spec())) continue;
    writer.container = &database.container.spec();
    writer.image_user = database.layout->user;
    break;
  }
  writer.user = Integer(At(*writer.container, "securityContext", "runAsUser"));
  if (!writer.user) writer.user = Integer(At(pod, "securityContext", "runAsUser"));
  return writer;
}

bool ChangesOwnerItself(const Json& workload) {
  return std::ranges::any_of(Items(At(PodSpecOf(workload), "initContainers")), [&](const Json& container) {
    const std::string line = Dump(At(container, "command")) + Dump(At(container, "args"));
    return line.find("chown") != std::string::npos && !ClaimMountsOf(workload, container).empty();
  });
}

std::string ShowId(std::optional<int64_t> id, std::string_view otherwise) {
  return id ? std::to_string(*id) : std::string(otherwise);
}

Faults FindNewOwner(const Context& context) {
  const Json& stored = *context.root->old_value;
  const Json& sent = *context.root->new_value;
  const Writer before = WriterOf(*context.engines, stored);
  const Writer after = WriterOf(*context.engines, sent);
  const auto owner = before.user ? before.user : before.image_user;
  const auto next = after.user ? after.user : after.image_user;
  std::vector<std::string> changes;
  // Root can use anybody's files, and an image that starts as root takes them over itself.
  if (before.user != after.user && owner != next && next != 0)
    changes.push_back(Concat("user ", ShowId(owner, "of the image"), " -> ", ShowId(next, "of the image")));
  const bool is_users_own_group = !before.fs_group && owner && after.fs_group == owner;
  if (after.fs_group && after.fs_group != before.fs_group && !is_users_own_group)
    changes.push_back(Concat("fsGroup ", ShowId(before.fs_group, "none"), " -> ", ShowId(after.fs_group, "")));
  if (changes.empty() || before.container->is_null() || after.container->is_null() || ChangesOwnerItself(sent))
    return {};

  const std::vector<Mount> earlier = ClaimMountsOf(stored, *before.container);
  const auto was_mounted = [&](const Mount& mount) {
    return std::ranges::any_of(earlier, [&](const Mount& old) { return old.place.disk == mount.place.disk; });
  };
  // If no pod is ready, the edit is most often meant to fix the ownership of the files.
  const bool is_down = ReplicasOf(stored) > 0 && !IsReadyOrUnknown(stored);
  if (is_down || std::ranges::none_of(ClaimMountsOf(sent, *after.container), was_mounted)) return {};
  const Reading claims = DataClaimsOf(context.storage(), context.edit->ns, stored);
  if (claims.absent()) return {};
  return {{.path = FieldPath::Parse("spec.template.spec.securityContext"),
           .change = Join(changes, ", "),
           .detail = claims.found() ? Concat("The files are on PVC ", NameOf(claims.first()), ".") : ""}};
}

Rule LoadFileOwner(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  binder.Reads(ClaimType());
  return FindNewOwner;
}

}  // namespace

RuleKind FileOwnerKind() {
  return {.name = "file-owner",
          .doc = "Reports another user or fsGroup over the files on a workload's PVCs, for any image.",
          .keys = {},
          .operations = {Operation::kUpdate},
          .load = LoadFileOwner,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
