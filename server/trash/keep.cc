#include "server/trash/keep.h"

#include <thread>

#include "policies/model/object_store.h"
#include "policies/storage/disks.h"
#include "policies/values/command.h"
#include "policies/values/text.h"
#include "server/trash/trash_client.h"

namespace stateguard {
namespace {

Json NamespaceOrNull(TrashClient& client, const std::string& name) try {
  return client.Get(NamespaceType(), "", name);
} catch (const std::runtime_error&) {
  // It might have said not to keep the volume. When in doubt, keep.
  return nullptr;
}

// Empty if somebody changed the volume meanwhile. Throws std::runtime_error.
std::optional<Kept> TryToKeep(TrashClient& client, const TrashSettings& trash, const Edit& deletion, const Json& ns) {
  const Json& claim = deletion.old_object;
  const std::string name(Text(At(claim, "spec", "volumeName")));
  const Json volume = client.Get(VolumeType(), "", name);
  ObjectStore known;
  known.Add(ns);
  const StorageFacts facts{.trash = trash};
  if (!TrashKeeps({&known, &facts, deletion.time}, deletion.ns, claim, volume)) return Kept();
  const auto notes =
      TrashNotes::For(claim, deletion.user.name, deletion.time, trash.keep_for, OwnPolicyOf(volume, claim));
  if (IsTerminating(volume))
    return Kept{Kept::Outcome::kFailed, name,
                Concat("the trash cannot keep volume ", name, ": it is being deleted itself")};
  if (!client.PatchVolume(volume, KeepingPatch(volume, notes))) return std::nullopt;
  return Kept{Kept::Outcome::kKept, name,
              Concat("the trash keeps the ", SizeOf(volume), " of claim ", deletion.name, " for ",
                     FormatSpan(trash.keep_for), ". To undo: ", AsCode(RestoreCommand(deletion.ns, deletion.name)))};
}

}  // namespace

Kept KeepVolume(Cluster& cluster, const Settings& settings, const Edit& deletion, Deadline deadline) {
  constexpr int kAttempts = 6;
  constexpr std::chrono::milliseconds kPause(20);
  const std::string volume(Text(At(deletion.old_object, "spec", "volumeName")));
  if (!settings.trash || deletion.dry_run || volume.empty() || Contains(settings.exempt_namespaces, deletion.ns))
    return {};
  // The namespace gets a part of the time, so that a slow answer leaves enough for the write.
  TrashClient impatient(cluster, Clock::now() + (Until(deadline) / 3));
  const Json ns = NamespaceOrNull(impatient, deletion.ns);
  if (!ns.is_null() && ParseMode(Label(ns, kModeLabel)).value_or(settings.default_mode) == Mode::kOff) return {};

  TrashClient client(cluster, deadline);
  std::string error;
  for (int attempt = 0; attempt < kAttempts && (attempt == 0 || Until(deadline) > kPause * attempt); ++attempt) {
    std::this_thread::sleep_for(kPause * attempt);
    try {
      if (auto kept = TryToKeep(client, *settings.trash, deletion, ns)) return *kept;
      error = "it changed each time";
    } catch (const std::exception& failure) {
      error = failure.what();
    }
  }
  return {Kept::Outcome::kFailed, volume,
          Concat("the trash could not keep volume ", volume, ", so this delete cannot be undone: ", error)};
}

}  // namespace stateguard
