#include "cli/trash/purge.h"

#include <thread>

#include "cli/trash/disk_users.h"
#include "policies/model/fault.h"
#include "policies/model/marks.h"
#include "policies/storage/disks.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string DescribeKept(const Json& volume) {
  return Concat("PV ", NameOf(volume), " (", SizeOf(volume), ") of PVC ",
                Show(NamespacedNameOf(DeletedClaimOf(volume))));
}

std::vector<Json> ChooseToPurge(TrashClient& client, const PurgeRequest& request) {
  std::vector<Json> volumes = client.Marked(request.ns);
  std::erase_if(volumes, [&](const Json& volume) {
    return (!request.volume.empty() && NameOf(volume) != request.volume) ||
           (!request.claim.empty() && NameOf(DeletedClaimOf(volume)) != request.claim);
  });
  if (volumes.empty() && !(request.claim.empty() && request.volume.empty())) {
    throw InputError(Concat("the trash holds no ",
                            Printable(request.volume.empty() ? Concat("PV of PVC ", request.ns, "/", request.claim)
                                                             : "PV " + request.volume),
                            "; see `stateguard trash list -A`"));
  }
  if (request.claim.empty() || volumes.size() == 1) return volumes;
  std::string choices;
  for (const Json& volume : volumes) choices += Concat("\n  --volume ", NameOf(volume), "  # ", SizeOf(volume));
  throw InputError(Concat("several PVs are for that PVC; choose one:", choices));
}

// Returns "" if the PV may be erased.
std::string WhyItStays(TrashClient& client, DiskUsers& users, const Json& volume, const PurgeRequest& request) {
  const Expiry expiry = client.ExpiryOf(volume, {});
  if (!expiry.is_abandoned) {
    return Concat(expiry.state, ". To take it out of the trash and decide yourself, run ",
                  AsCode(Kubectl("", {"annotate", "pv", std::string(NameOf(volume)), Concat(kTrashNotes, "-")})));
  }
  if (expiry.is_protected && !request.even_protected) return "it is or was protected. Give --protected to erase it";
  const std::string user = users.OtherUserOf(volume);
  return user.empty() ? "" : Concat(user, " refers to its disk");
}

bool Erase(TrashClient& client, const Json& volume, const TrashNotes& notes) {
  Json patch = GivingBackPatch(volume, notes);
  // The protect label is removed, because it would stop the provisioner from deleting the PV once its disk is gone.
  for (const char* map : {"labels", "annotations"}) patch["metadata"][map][std::string(kProtectSwitch)] = nullptr;
  return client.PatchVolume(volume, std::move(patch));
}

// Returns "" once the disk is erased, or else the reason why it is not. A local provisioner then makes a new PV of the
// same name, so the uid is compared.
std::string AwaitErased(TrashClient& client, const Json& volume, Deadline deadline) {
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
    const Json live = client.Get(VolumeType(), "", NameOf(volume));
    if (UidOf(live) != UidOf(volume) || PhaseOf(live) == "Available") return "";
    if (PhaseOf(live) == "Failed") return OneLine(Text(At(live, "status", "message")), 300);
    if (Clock::now() > deadline) return "its provisioner has not erased it yet";
  }
}

}  // namespace

Purged PurgeTrash(TrashClient& client, const PurgeRequest& request, const std::function<bool()>& agrees,
                  std::ostream& out) {
  bool erases_all = true;
  const auto stays = [&](const Json& volume, const std::string& reason) {
    if (!reason.empty()) out << DescribeKept(volume) << " stays: " << reason << ".\n" << std::flush;
    erases_all = erases_all && reason.empty();
    return !reason.empty();
  };
  std::vector<Json> volumes = ChooseToPurge(client, request);
  if (volumes.empty()) out << "The trash holds nothing" << (request.ns.empty() ? "" : " of that namespace") << ".\n";
  DiskUsers users(client);
  std::erase_if(volumes, [&](const Json& volume) { return stays(volume, WhyItStays(client, users, volume, request)); });
  if (!volumes.empty()) {
    out << "This erases for good:\n";
    for (const Json& volume : volumes) out << "  " << DescribeKept(volume) << "\n";
    if (!agrees()) return Purged::kDeclined;
  }

  // The prompt may have been open for hours, so each PV is checked again.
  std::erase_if(volumes, [&](const Json& volume) {
    const TrashNotes notes = ReadTrashNotes(volume).value_or(TrashNotes());
    if (stays(volume, WhyItStays(client, users, volume, request))) return true;
    if (!Erase(client, volume, notes)) return stays(volume, "it has changed meanwhile. Run this again");
    return notes.policy == "Retain" && stays(volume, "it has left the trash, and its own policy is Retain");
  });
  const Deadline deadline = Clock::now() + request.timeout;
  for (const Json& volume : volumes) {
    if (!stays(volume, AwaitErased(client, volume, deadline)))
      out << "Erased " << DescribeKept(volume) << ".\n" << std::flush;
  }
  return erases_all ? Purged::kAll : Purged::kSome;
}

}  // namespace stateguard
