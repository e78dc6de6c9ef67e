#include "cli/migrate/move/marks.h"

#include "cli/trash/restored_claim.h"
#include "policies/model/marks.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::array<std::string_view, 3> kPhaseNames = {"moving", "finishing", "aborting"};

Json NotesOn(const Json& volume) { return ParseJson(Annotation(volume, kMigrationMark)).value_or(Json()); }

// The webhook leaves the writes of the trash's field manager alone.
bool TryToPatchVolume(const PlanClient& client, const Json& volume, Json patch) {
  ApiWrite request = PatchOf(VolumeType(), volume, std::move(patch));
  request.manager = kTrashManager;
  return client.TryWrite(request);
}

std::optional<TrashNotes> NotesForTrash(const PlanClient& client, const Migration& migration, const Json& volume,
                                        const TrashSettings& trash) {
  auto notes = NotesForRestore(volume);
  if (!notes) return std::nullopt;
  for (const Move& move : migration.moves) {
    if (IsVolumeOf(volume, move.claim)) notes = TrashNotes::For(move.claim, volume, Null());
    // A protected PVC's last PV never expires, and its copies are treated alike.
    notes->was_protected = notes->was_protected || move.is_protected;
  }
  notes->user = "stateguard migrate";
  notes->deleted = client.cluster().client().ServerTime().value_or(Now());
  notes->keep_for = trash.keep_for;
  notes->displaced = true;
  return notes;
}

bool TryToRelease(const PlanClient& client, const Migration& migration, const Json& volume,
                  const std::optional<TrashSettings>& trash) {
  if (!IsMarked(volume, migration)) return true;
  const std::string policy(Text(At(NotesOn(volume), "policy")));
  const Json claim = client.Get(ClaimType(), Text(At(volume, "spec", "claimRef", "name")));
  const bool is_in_use = IsVolumeOf(volume, claim) && !IsTerminating(claim);
  if (!is_in_use && PhaseOf(volume) == "Bound") return false;
  Json patch;
  std::string fate = is_in_use ? "" : "is retained. Delete it and its disk once you no longer need them.";
  if (is_in_use && !policy.empty()) {
    patch["spec"]["persistentVolumeReclaimPolicy"] = policy;
    // This tells the policies that the PV's record of what last ran on it also applies to the new PVC.
    const auto is_its_own = [&](const Move& move) { return UidOf(move.claim) == UidOf(claim); };
    if (std::ranges::none_of(migration.moves, is_its_own))
      patch["metadata"]["annotations"][std::string(kRestoredAnnotation)] = NamespacedNameOf(claim);
  } else if (auto notes =
                 trash && policy != "Retain" ? NotesForTrash(client, migration, volume, *trash) : std::nullopt) {
    notes->policy = policy;
    patch = KeepingPatch(volume, *notes);
    fate = notes->was_protected ? "is in the trash. It was protected, so it stays until `stateguard trash purge`."
                                : Concat("is in the trash for ", FormatSpan(notes->keep_for), ".");
  }
  for (const char* map : {"labels", "annotations"}) patch["metadata"][map][std::string(kMigrationMark)] = nullptr;
  if (!TryToPatchVolume(client, volume, std::move(patch))) return false;
  if (!fate.empty()) client.Say(Concat("PV ", NameOf(volume), " ", fate));
  return true;
}

}  // namespace

bool IsMarked(const Json& volume, const Migration& migration) {
  return Label(volume, kMigrationMark) == migration.Seal();
}

std::string MigrationOn(const Json& volume) { return std::string(Text(At(NotesOn(volume), "configMap"))); }

void MarkVolume(const PlanClient& client, const Migration& migration, std::string_view name, const Json& notes) {
  client.Await(Concat("PV ", name, " to hold still"), [&] {
    const Json volume = client.Get(VolumeType(), name);
    if (volume.is_null() || IsTerminating(volume))
      throw std::runtime_error(Concat("somebody else has deleted PV ", name));
    const Json stored = NotesOn(volume);
    Json merged = IsMarked(volume, migration) ? stored : Json{{"configMap", migration.config_map}};
    // If an abandoned migration has left its annotation, that still holds the PV's original reclaim policy.
    merged["policy"] = stored.is_null() ? ReclaimPolicyOf(volume) : Text(At(stored, "policy"));
    merged.merge_patch(notes);
    if (IsMarked(volume, migration) && merged == stored && ReclaimPolicyOf(volume) == "Retain") return true;
    Json patch = {{"spec", {{"persistentVolumeReclaimPolicy", "Retain"}}}};
    patch["metadata"]["labels"][std::string(kMigrationMark)] = migration.Seal();
    patch["metadata"]["annotations"][std::string(kMigrationMark)] = Dump(merged);
    return TryToPatchVolume(client, volume, std::move(patch));
  });
}

std::string VerifiedCopyOf(const PlanClient& client, const Move& move) {
  return std::string(Text(At(NotesOn(client.Get(VolumeType(), move.old_volume())), "copy")));
}

MigrationPhase PhaseOfMigration(const PlanClient& client, const Migration& migration) {
  const Json notes = NotesOn(client.Get(VolumeType(), migration.moves.front().old_volume()));
  const auto* found = std::ranges::find(kPhaseNames, Text(At(notes, "phase")));
  return found == kPhaseNames.end() ? MigrationPhase::kMoving
                                    : static_cast<MigrationPhase>(found - kPhaseNames.begin());
}

void SetPhase(const PlanClient& client, const Migration& migration, MigrationPhase phase) {
  MarkVolume(client, migration, migration.moves.front().old_volume(),
             {{"phase", kPhaseNames.at(static_cast<size_t>(phase))}});
}

void ReleaseVolumes(const PlanClient& client, const Migration& migration, const std::optional<TrashSettings>& trash) {
  std::vector<Json> volumes = client.ListLabelled(VolumeType(), kMigrationMark, migration.Seal());
  std::ranges::stable_partition(
      volumes, [&](const Json& volume) { return NameOf(volume) != migration.moves.front().old_volume(); });
  for (const Json& volume : volumes) {
    client.Await(Concat("PV ", NameOf(volume), " to be released"),
                 [&] { return TryToRelease(client, migration, client.Get(VolumeType(), NameOf(volume)), trash); });
  }
  client.Delete(ConfigMapType(), client.Get(ConfigMapType(), migration.config_map));
}

}  // namespace stateguard
