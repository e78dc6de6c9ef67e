#include "cli/trash/restore.h"

#include "cli/trash/restoration.h"
#include "cli/trash/restored_claim.h"
#include "policies/model/fault.h"
#include "policies/model/marks.h"
#include "policies/storage/disk_index.h"
#include "policies/storage/disks.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// What the cluster's PVs say about the PVCs that one namespace had.
struct FormerClaims {
  std::map<std::string, std::vector<Json>> volumes_by_claim;  // A restore may take these PVs.
  std::map<std::string, Json> restored_by_volume;             // A restore has finished with these PVs.
  DiskIndex bound;
};

FormerClaims FindFormerClaims(TrashClient& client, const std::string& ns) {
  FormerClaims found;
  client.ForEach(VolumeType(), [&](const Json& volume) {
    if (PhaseOf(volume) == "Bound") found.bound.Add(volume);
    if (Annotation(volume, kRestoredAnnotation).starts_with(ns + "/"))
      found.restored_by_volume[std::string(NameOf(volume))] = volume;
    const auto notes = NotesForRestore(volume);
    if (notes && NamespaceOf(notes->claim) == ns)
      found.volumes_by_claim[std::string(NameOf(notes->claim))].push_back(volume);
  });
  return found;
}

void CheckNames(const RestoreRequest& request) {
  for (const std::string* name : {&request.ns, &request.claim, &request.to_ns, &request.to_name}) {
    if (FoldToDns(*name) != *name) throw InputError(Concat(Show(*name), " is not the name of a PVC or a namespace"));
  }
}

// Keeps only the PVs that pass, unless none does.
void Prefer(std::vector<Json>& volumes, const std::function<bool(const Json&)>& passes) {
  if (std::ranges::any_of(volumes, passes)) std::erase_if(volumes, std::not_fn(passes));
}

bool IsUnderWay(const Json& volume) { return !NotesForRestore(volume).value_or(TrashNotes()).restoring.empty(); }
bool WasDisplaced(const Json& volume) { return NotesForRestore(volume).value_or(TrashNotes()).displaced; }

// Returns the PVs that the request may mean. A PV with an interrupted restore is preferred, and then one in the trash.
std::vector<Json> CandidatesFor(const FormerClaims& former, const RestoreRequest& request) {
  const auto found = former.volumes_by_claim.find(request.claim);
  std::vector<Json> volumes = found == former.volumes_by_claim.end() ? std::vector<Json>() : found->second;
  if (!request.volume.empty())
    std::erase_if(volumes, [&](const Json& volume) { return NameOf(volume) != request.volume; });
  Prefer(volumes, IsUnderWay);
  Prefer(volumes, HasTrashNotes);
  return volumes;
}

// Without this check, a second run would take the PV that the first run displaced, and swap it back in.
bool IsRestored(const FormerClaims& former, const RestoreRequest& request, const Json& claim,
                const std::vector<Json>& candidates) {
  if (PhaseOf(claim) != "Bound" || IsTerminating(claim) || std::ranges::any_of(candidates, IsUnderWay)) return false;
  const std::string name(Text(At(claim, "spec", "volumeName")));
  if (!request.volume.empty()) return request.volume == name && candidates.empty();
  const auto restored = former.restored_by_volume.find(name);
  if (restored != former.restored_by_volume.end())
    return Annotation(restored->second, kRestoredAnnotation) == request.source();
  return request.source() == request.target() && !candidates.empty() && std::ranges::all_of(candidates, WasDisplaced);
}

std::string ListChoices(const std::vector<Json>& volumes) {
  std::string choices;
  for (const Json& volume : volumes) {
    choices += Concat("\n  --volume ", NameOf(volume), "  # ", SizeOf(volume), ", made ",
                      Text(At(volume, "metadata", "creationTimestamp")));
  }
  return choices;
}

void RestoreFrom(const FormerClaims& former, TrashClient& client, const StorageFacts& facts,
                 const RestoreRequest& request, std::ostream& out) {
  const std::vector<Json> volumes = CandidatesFor(former, request);
  const Json claim = client.Get(ClaimType(), request.target_ns(), request.target_name());
  if (IsRestored(former, request, claim, volumes)) {
    out << "PVC " << request.target() << " is back already, on PV " << Text(At(claim, "spec", "volumeName"))
        << ". Nothing was changed."
        << (volumes.empty() ? "" : " To put another PV in its place, give --replace and:" + ListChoices(volumes))
        << "\n";
    return;
  }
  if (volumes.empty()) {
    throw InputError(Concat("no kept or released PV", request.volume.empty() ? "" : " named " + Show(request.volume),
                            " is for PVC ", request.source(), "; see `stateguard trash list -A`"));
  }
  if (volumes.size() > 1)
    throw InputError(Concat("several PVs are for PVC ", request.source(), "; choose one:", ListChoices(volumes)));
  if (const auto others = former.bound.OthersOn(volumes.front()); !others.empty()) {
    throw InputError(Concat("the disk of PV ", NameOf(volumes.front()), " is in use through PV ", *others.begin(),
                            ", and two writers could corrupt it"));
  }
  RunRestoration(client, facts, request, std::string(NameOf(volumes.front())), out);
}

// A PV that was retained by hand is skipped if its PVC's name is in use again. A PV in the trash is skipped if its own
// PVC still exists.
bool NeedsNoRestore(TrashClient& client, const RestoreRequest& request, const std::vector<Json>& candidates) {
  const Json claim = client.Get(ClaimType(), request.ns, request.claim);
  if (claim.is_null() || IsTerminating(claim) || std::ranges::any_of(candidates, IsUnderWay) ||
      IsTerminating(client.Get(NamespaceType(), "", request.ns)))
    return false;
  return std::ranges::all_of(candidates,
                             [&](const Json& volume) { return !HasTrashNotes(volume) || IsVolumeOf(volume, claim); });
}

}  // namespace

void Restore(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request, std::ostream& out) {
  CheckNames(request);
  RestoreFrom(FindFormerClaims(client, request.ns), client, facts, request, out);
}

bool RestoreNamespace(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request,
                      std::ostream& out) {
  CheckNames(request);
  const FormerClaims former = FindFormerClaims(client, request.ns);
  if (former.volumes_by_claim.empty() && former.restored_by_volume.empty())
    throw InputError(Concat("no kept or released PV is of namespace ", request.ns, "; see `stateguard trash list -A`"));
  // The first restore creates the namespace, so the PVC that was deleted last goes first, since it has the latest
  // labels.
  std::vector<std::pair<Time, std::string>> order;
  order.reserve(former.volumes_by_claim.size());
  for (const auto& [name, volumes] : former.volumes_by_claim)
    order.emplace_back(ReadTrashNotes(volumes.front()).value_or(TrashNotes()).deleted, name);
  std::ranges::stable_sort(order, std::greater(), &std::pair<Time, std::string>::first);

  size_t missing = 0;
  for (const auto& [deleted, name] : order) {
    RestoreRequest one = request;
    one.claim = name;
    const auto give_up = [&](const std::exception& error) {
      ++missing;
      out << "Cannot bring back PVC " << one.source() << ": " << error.what() << "\n";
    };
    try {
      if (!NeedsNoRestore(client, one, CandidatesFor(former, one))) RestoreFrom(former, client, facts, one, out);
    } catch (const InputError& error) {
      give_up(error);
    } catch (const WriteRefused& error) {
      give_up(error);
    }
  }
  out << (missing == 0 ? Concat("Namespace ", request.target_ns(), " has all the PVCs that were kept.")
                       : Concat(Counted(missing, "PVC"), " did not come back; see above."))
      << " The trash keeps no workloads or ConfigMaps, and Secrets only where they are sent to it, so apply those "
         "again.\n";
  return missing == 0;
}

}  // namespace stateguard
