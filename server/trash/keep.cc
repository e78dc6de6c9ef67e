#include "server/trash/keep.h"

#include <thread>

#include "policies/admit/requester.h"
#include "policies/storage/cascade.h"
#include "policies/storage/protection.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool WasDisposedOf(const Json& claim, const Json& volume, Time now) {
  const std::vector<std::string> words = Split(Annotation(volume, kDisposedAnnotation), ' ');
  return words.size() == 2 && words[0] == UidOf(claim) && now - ParseTime(words[1]).value_or(Time()) < kDeleteSettles;
}

// Such a user is a controller, which acts for whoever deleted the namespace or the owner.
bool ActsForAnother(const User& user) { return user.IsServiceAccount() || Contains(ControlPlaneUsers(), user.name); }

// `expire` removes the annotation if the delete has not happened in time, so an old annotation must be written again.
bool NeedNoWrite(const TrashNotes& stored, const TrashNotes& fresh) {
  return stored.user == fresh.user && stored.was_protected == fresh.was_protected &&
         fresh.deleted - stored.deleted < kDeleteSettles / 2;
}

}  // namespace

Storage VolumeKeeper::FreshStorage() {
  // Lookups get a part of the time, so that a slow list leaves enough for the write.
  if (!reader_ || reader_->failures() > 0)
    reader_ = std::make_unique<LiveReader>(*reads_, arrival_, Clock::now() + (Until(deadline_) / 3), Until(deadline_));
  return {reader_.get(), &catalog_->storage_facts(), request_->time};
}

TrashNotes VolumeKeeper::NotesFor(const Json& claim, const Json& volume, const Json& ns, bool is_protected) const {
  const TrashSettings trash = catalog_->settings().trash.value_or(TrashSettings());
  TrashNotes notes = TrashNotes::For(claim, volume, ns);
  notes.user = request_->user.name;
  notes.deleted = client_.cluster().client().ServerTime().value_or(request_->time);
  notes.keep_for = trash.keep_for;
  notes.young = IsYoung(claim, volume, trash, notes.deleted);
  notes.was_protected = is_protected;
  const auto earlier = ReadTrashNotes(volume);
  if (!earlier || !AreCurrent(*earlier, volume)) return notes;
  notes.displaced = IsBeingDisplaced(claim, volume, notes.deleted);
  if (notes.displaced || ActsForAnother(request_->user)) {
    notes.user = earlier->user;
    // A protected owner is gone by now, so only the earlier annotation still knows of it.
    notes.was_protected = is_protected || earlier->was_protected;
  }
  if (notes.ns.is_null()) notes.ns = earlier->ns;
  return notes;
}

bool VolumeKeeper::TryToKeep(const Json& claim, int& doubts, Kept& kept) {
  constexpr int kMaxDoubts = 2;
  const Settings& settings = catalog_->settings();
  const std::string ns(NamespaceOf(claim));
  const Storage storage = FreshStorage();
  const Json& around = storage.Get(NamespaceType(), "", ns);
  if (!around.is_null()) kept.mode = ParseMode(Label(around, kModeLabel)).value_or(settings.default_mode);
  if (kept.mode == Mode::kOff || !TrashWants(storage, ns, claim)) return true;
  const bool is_protected = !ProtectorOf(storage, ns, claim).is_null();
  kept.is_disposable = IsDisposable(storage, ns, claim);
  const bool is_in_doubt = reader_->failures() > 0;
  if (kept.is_disposable && !is_in_doubt) return true;

  kept.volume = client_.Get(VolumeType(), "", Text(At(claim, "spec", "volumeName")));
  if (!WouldBeErased(claim, kept.volume)) return true;
  if (is_in_doubt && ++doubts <= kMaxDoubts) return false;
  TrashNotes notes = NotesFor(claim, kept.volume, around, is_protected || is_in_doubt);
  const auto stored = ReadTrashNotes(kept.volume);
  const bool is_kept_already = stored && AreCurrent(*stored, kept.volume);
  if (!notes.was_protected && !is_kept_already) {
    const bool is_replaced = request_->IsOf(ClaimType()) && IsNeededByNextMember(storage, ns, claim, kept.volume) &&
                             IsByOperator(*catalog_, *request_, *reader_) && reader_->failures() == 0;
    if (is_replaced || WasDisposedOf(claim, kept.volume, notes.deleted)) return true;
  }
  if (!is_kept_already || !NeedNoWrite(*stored, notes)) {
    Json patch = KeepingPatch(kept.volume, notes);
    patch["spec"]["claimRef"]["uid"] = UidOf(claim);
    if (!client_.PatchVolume(kept.volume, patch, request_->dry_run)) return false;
    kept.volume.merge_patch(patch);
  }
  kept.notes = std::move(notes);
  kept.outcome = IsTerminating(kept.volume) ? Kept::Outcome::kDiskRetained : Kept::Outcome::kKept;
  return true;
}

Kept VolumeKeeper::Keep(const Json& claim) {
  constexpr std::chrono::milliseconds kLongestPause(200);
  Kept kept;
  if (Text(At(claim, "spec", "volumeName")).empty() ||
      Contains(catalog_->settings().exempt_namespaces, NamespaceOf(claim)))
    return kept;
  int doubts = 0;
  for (std::chrono::milliseconds pause(10);; pause = std::min(pause * 2, kLongestPause)) {
    try {
      kept.error = "it changed at each try";
      if (TryToKeep(claim, doubts, kept)) return kept;
    } catch (const WriteRefused& refusal) {
      kept.error = refusal.what();
      break;
    } catch (const std::runtime_error& failure) {
      kept.error = failure.what();
    }
    if (Until(deadline_) <= pause) break;
    std::this_thread::sleep_for(pause);
  }
  kept.outcome = Kept::Outcome::kFailed;
  return kept;
}

void VolumeKeeper::NoteDisposableDependents() try {
  const Storage storage = FreshStorage();
  for (const Json* claim : ClaimsGoingWith(storage, *request_)) {
    const std::string volume(Text(At(*claim, "spec", "volumeName")));
    if (volume.empty() || !IsDisposable(storage, request_->ns, *claim) || reader_->failures() > 0) continue;
    const std::string note = Concat(UidOf(*claim), " ", FormatTime(client_.ServerTime()));
    client_.Write(
        {"PATCH", VolumeType(), "", volume, {{"metadata", {{"annotations", {{kDisposedAnnotation, note}}}}}}});
  }
} catch (const std::runtime_error&) {
  // The trash then keeps the remaining PVs, which costs storage but loses nothing.
  return;
}

}  // namespace stateguard
