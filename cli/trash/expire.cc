#include "cli/trash/expire.h"

#include "cli/trash/disk_users.h"
#include "policies/model/fault.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns what was done, or "". Every write fails if the PV has changed since the decision.
std::string ExpireOne(TrashClient& client, DiskUsers& users, const Json& volume, const Expiry& expiry, bool dry_run) {
  using Step = Expiry::Step;
  auto notes = ReadTrashNotes(volume);
  if (expiry.step == Step::kKeep || !notes) return "";
  const auto write = [&](Json patch, std::string done) {
    return dry_run || client.PatchVolume(volume, std::move(patch)) ? std::move(done)
                                                                   : "changed meanwhile, and is left for the next run";
  };
  if (expiry.step == Step::kNoteRelease) {
    notes->released = client.ServerTime();
    return write(KeepingPatch(volume, *notes), "is released, and its time starts now");
  }
  if (expiry.step == Step::kUnreserve)
    return write(UnreservingPatch(volume, *notes), "is no longer reserved for a restore that did not finish");
  if (const std::string user = expiry.step == Step::kErase ? users.OtherUserOf(volume) : ""; !user.empty())
    return Concat("is kept, since ", user, " refers to its disk");
  return write(GivingBackPatch(volume, *notes),
               Concat(dry_run ? "would get" : "got", " the policy ", notes->policy,
                      " back: ", expiry.step == Step::kErase ? "its time is up" : expiry.state));
}

}  // namespace

bool ExpireTrash(TrashClient& client, const std::vector<Json>& volumes, std::chrono::seconds keep_for, bool dry_run,
                 std::ostream& out) {
  DiskUsers users(client);
  bool all_well = true;
  for (const Json& volume : volumes) {
    std::string done;
    try {
      done = ExpireOne(client, users, volume, client.ExpiryOf(volume, keep_for), dry_run);
    } catch (const std::runtime_error& error) {
      done = Concat("is left for the next run: ", error.what());
      all_well = false;
    }
    if (!done.empty())
      out << "PV " << NameOf(volume) << " of " << Show(ClaimRefOf(volume)) << " " << done << "\n" << std::flush;
  }
  out << "Looked at " << Counted(volumes.size(), "PV") << ".\n";
  return all_well;
}

}  // namespace stateguard
