#include "server/webhook/trash_gate.h"

#include "policies/storage/disk_index.h"
#include "policies/storage/disks.h"
#include "policies/storage/kept_volume_edit.h"
#include "policies/values/command.h"
#include "policies/values/text.h"
#include "server/runtime/log.h"
#include "server/trash/keep_secret.h"

namespace stateguard {
namespace {

bool IsPerson(const User& user) { return !user.name.starts_with("system:") || user.name == "system:admin"; }

std::string VolumeNameOf(const Json& claim) { return std::string(Text(At(claim, "spec", "volumeName"))); }

std::string WayPastFailure(const Json& claim) {
  const std::string give_up = Kubectl(
      NamespaceOf(claim), {"label", "--overwrite", "pvc", std::string(NameOf(claim)), Concat(kTrashSwitch, "=false")});
  const std::string retain =
      Kubectl("", {"patch", "pv", VolumeNameOf(claim), "-p", R"({"spec":{"persistentVolumeReclaimPolicy":"Retain"}})"});
  return Concat("Try again once stateguard can patch the PV. Or retain it yourself with ", AsCode(retain),
                ", or give up its data with ", AsCode(give_up), ".");
}

void Refuse(const Edit& edit, const Json& claim, const Kept& kept, Decision& decision) {
  const FindingPtr finding =
      Share({.policy = "stateguard/trash",
             .category = kDataLoss,
             .change = Concat("PV ", VolumeNameOf(claim), " of PVC ", NameOf(claim), " cannot be kept"),
             .harm = "The delete could not be undone, since the trash cannot retain the PV.",
             .detail = Printable(Concat("The cause: ", kept.error, ".")),
             .remedy = WayPastFailure(claim),
             .ns = std::string(NamespaceOf(claim)),
             .data_loss = true});
  decision = {.verdict = Verdict::kDeny,
              .rulings = {{.finding = finding, .verdict = Verdict::kDeny, .enforced = Verdict::kDeny}},
              .mode = kept.mode.value_or(Mode::kEnforce),
              .subject = SubjectOf(edit.kind, edit)};
}

// Replaces the warnings that promised the trash with a remark on what really happened.
void Correct(std::string remark, Decision& decision) {
  for (Ruling& ruling : decision.rulings) {
    if (!ruling.finding->trashed_claims.empty()) ruling.verdict = Verdict::kAllow;
  }
  decision.remarks.push_back(std::move(remark));
}

std::string RemarkOnKept(const Json& claim, const Json& volume, const TrashNotes& notes) {
  const bool for_good = notes.was_protected || IsSwitchedOn(volume, kProtectSwitch);
  return Concat("the trash keeps the ", SizeOf(volume), " of PVC ", NameOf(claim), " for ",
                for_good ? "good" : FormatSpan(TimeKept(notes.keep_for, notes.young)),
                ". To undo: ", AsCode(RestoreCommand(NamespaceOf(claim), NameOf(claim))));
}

std::string RemarkOnRetainedDisk(const Json& claim) {
  const std::string events = Kubectl(
      "default", {"get", "events", "--field-selector", "reason=DiskRetained,involvedObject.name=" + VolumeNameOf(claim),
                  "-o", "jsonpath={.items[0].message}"});
  return Concat("PV ", VolumeNameOf(claim),
                " is being deleted too, but its disk is retained. To put it into the trash, ",
                "run within an hour: ", AsCode(events + " | kubectl create -f -"));
}

// Returns a manifest from which the PV can be recreated. It is then released, and in the trash like any other.
Json ManifestOfKept(const Json& volume, TrashNotes notes) {
  notes.volume_uid.clear();
  Json manifest = {{"apiVersion", "v1"}, {"kind", VolumeType().kind}, {"spec", At(volume, "spec")}};
  for (const char* key : {"name", "labels", "annotations"}) manifest["metadata"][key] = At(volume, "metadata", key);
  manifest.merge_patch(KeepingPatch(manifest, notes));
  return manifest;
}

// Each PVC is returned once, although several findings may name it.
std::vector<const Json*> ClaimsToKeep(const Edit& edit, const Decision& decision) {
  if (edit.operation == Operation::kDelete && edit.IsOf(ClaimType())) return {&edit.old_object};
  std::vector<const Json*> claims;
  std::set<std::string> seen;
  for (const Ruling& ruling : decision.rulings) {
    for (const Json& claim : ruling.finding->trashed_claims) {
      if (seen.insert(NamespacedNameOf(claim)).second) claims.push_back(&claim);
    }
  }
  return claims;
}

}  // namespace

void TrashGate::GuardVolume(const Settings& settings, const Edit& edit, Deadline deadline, Decision& decision) const {
  if (!edit.IsOf(VolumeType()) || decision.verdict == Verdict::kDeny ||
      Text(At(edit.options, "fieldManager")) == kTrashManager)
    return;
  if (edit.operation == Operation::kCreate && settings.trash) GuardNewVolume(edit, deadline, decision);
  if (edit.operation != Operation::kUpdate || Label(edit.old_object, kTrashedLabel).empty()) return;
  KeptVolumeEdit judged = JudgeKeptVolumeEdit(edit, IsPerson(edit.user) || settings.deployers.Includes(edit.user));
  if (!judged.patched.is_null()) decision.patched = std::move(judged.patched);
  if (judged.warning.empty()) return;
  if (!edit.dry_run)
    LogInfo("kept volume edited", {{"volume", edit.name}, {"user", edit.user.name}, {"result", judged.warning}});
  decision.remarks.push_back(std::move(judged.warning));
}

// A PV that is recreated from a backup made before the delete is released at once, and its reclaim policy would then
// erase the disk.
void TrashGate::GuardNewVolume(const Edit& edit, Deadline deadline, Decision& decision) const {
  if (ReclaimPolicyOf(edit.new_object) == "Retain") return;
  DiskIndex kept;
  try {
    for (const Json& volume : TrashClient(reads_->cluster(), deadline).Marked()) kept.Add(volume);
  } catch (const std::runtime_error& error) {
    decision.remarks.push_back(Concat("stateguard could not check whether the trash keeps this disk: ", error.what()));
  }
  const std::set<std::string> others = kept.OthersOn(edit.new_object);
  if (others.empty()) return;
  decision.patched = edit.new_object;
  decision.patched["spec"]["persistentVolumeReclaimPolicy"] = "Retain";
  decision.remarks.push_back(Concat("PV ", edit.name, " got the policy Retain, since the trash keeps its disk as PV ",
                                    *others.begin(), ". That one does not expire while this one exists."));
}

bool TrashGate::MustRefuse(const Settings& settings, const Json& claim, const Kept& kept) const {
  const std::string remembered = modes_->Recall(std::string(NamespaceOf(claim))).value_or("");
  const Mode mode = kept.mode.value_or(ParseMode(remembered).value_or(settings.default_mode));
  return kept.outcome == Kept::Outcome::kFailed && !kept.is_disposable && settings.HoldsDeletes() &&
         mode >= Mode::kEnforce;
}

void TrashGate::Record(const Edit& edit, const Json& claim, const Kept& kept, bool refuses) const {
  if (edit.dry_run || kept.outcome == Kept::Outcome::kLeftAlone) return;
  metrics_->CountTrashing(kept.outcome != Kept::Outcome::kFailed);
  Json fields = {{"namespace", NamespaceOf(claim)},
                 {"name", NameOf(claim)},
                 {"volume", VolumeNameOf(claim)},
                 {"user", edit.user.name}};
  // Events go on the PV, since the PVC's namespace may be going too.
  const Json volume = {
      {"apiVersion", "v1"}, {"kind", VolumeType().kind}, {"name", VolumeNameOf(claim)}, {"uid", UidOf(kept.volume)}};
  if (kept.outcome == Kept::Outcome::kDiskRetained && kept.notes) {
    fields["manifest"] = ManifestOfKept(kept.volume, *kept.notes);
    events_->Post({volume, "DiskRetained", Dump(fields["manifest"]), "the manifest"});
  }
  if (kept.outcome != Kept::Outcome::kFailed) {
    LogInfo("volume kept", std::move(fields));
    return;
  }
  fields["error"] = kept.error;
  LogError("volume not kept", std::move(fields));
  const std::string outcome =
      refuses ? "Its delete is refused. " + WayPastFailure(claim) : "Its delete cannot be undone.";
  events_->Post({volume, "TrashFailed",
                 Printable(Concat("The trash cannot keep the PV of PVC ", NamespacedNameOf(claim), ": ", kept.error,
                                  ". ", outcome)),
                 outcome});
}

void TrashGate::KeepEarlierSecret(const Catalog& catalog, const Edit& edit, Deadline deadline,
                                  Decision& decision) const {
  if (!edit.IsOf(SecretType()) || decision.verdict == Verdict::kDeny) return;
  const SecretOutcome outcome = KeepSecret(reads_->cluster(), catalog, edit, own_namespace_, deadline);
  Json fields = {{"namespace", edit.ns}, {"name", edit.name}, {"user", edit.user.name}};
  if (!outcome.error.empty()) {
    fields["error"] = outcome.error;
    if (!edit.dry_run) {
      LogError("secret not kept", std::move(fields));
      metrics_->CountTrashing(false);
    }
    if (!decision.rulings.empty())
      decision.remarks.push_back(
          Concat("the trash could not keep the earlier version of this Secret: ", outcome.error));
    return;
  }
  if (!outcome.kept) return;
  if (!edit.dry_run) LogInfo("secret kept", std::move(fields));
  // The command that restores the old value is added only to findings, so an edit without any gets no warning.
  const auto replace =
      edit.operation == Operation::kUpdate ? std::vector<std::string>{"--replace"} : std::vector<std::string>();
  for (Ruling& ruling : decision.rulings) {
    if (ruling.finding->notice) continue;
    Finding finding = *ruling.finding;
    finding.afterwards = Concat("The trash keeps the old value. To undo: ",
                                AsCode(RestoreCommand(edit.ns, "secret/" + edit.name, replace)), ".");
    ruling.finding = Share(std::move(finding));
  }
}

void TrashGate::KeepVolumes(const Catalog& catalog, const Edit& edit, Clock::time_point arrival, Deadline deadline,
                            Decision& decision) const {
  const Settings& settings = catalog.settings();
  if (!settings.trash || decision.verdict == Verdict::kDeny) return;
  const bool is_of_claim = edit.IsOf(ClaimType());
  VolumeKeeper keeper(*reads_, catalog, edit, arrival, deadline);
  if (edit.operation == Operation::kDelete && !is_of_claim && !edit.dry_run && !edit.ns.empty() &&
      IsSwitchedOn(edit.old_object, kDisposableSwitch))
    keeper.NoteDisposableDependents();

  // Only the delete of the namespace or the owner shows which person asked, and it is the best request to refuse. Any
  // PV for which it has no time is kept when its own PVC is deleted.
  const Deadline last_start = Clock::now() + (Until(deadline) / 3);
  for (const Json* claim : ClaimsToKeep(edit, decision)) {
    if (!is_of_claim && Clock::now() > last_start) return;
    const Kept kept = keeper.Keep(*claim);
    const bool refuses = MustRefuse(settings, *claim, kept);
    Record(edit, *claim, kept, refuses);
    if (refuses) {
      Refuse(edit, *claim, kept, decision);
      return;
    }
    if (kept.outcome == Kept::Outcome::kFailed) {
      Correct(Concat("the trash could not keep PV ", VolumeNameOf(*claim),
                     ", so this delete cannot be undone: ", kept.error),
              decision);
      return;
    }
    if (kept.outcome == Kept::Outcome::kDiskRetained) Correct(RemarkOnRetainedDisk(*claim), decision);
    if (kept.outcome == Kept::Outcome::kKept && kept.notes && is_of_claim && IsPerson(edit.user) &&
        decision.verdict == Verdict::kAllow)
      decision.remarks.push_back(RemarkOnKept(*claim, kept.volume, *kept.notes));
  }
}

}  // namespace stateguard
