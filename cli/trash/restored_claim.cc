#include "cli/trash/restored_claim.h"

#include "policies/storage/claims.h"

namespace stateguard {
namespace {

// With a reference to an owner that is gone, the garbage collector would delete the PVC again at once.
bool IsAlive(TrashClient& client, const Json& owner, const std::string& ns) try {
  const Json found = client.Get(ResourceType::Of(owner), ns, Text(At(owner, "name")));
  return RefersTo(owner, found) && !IsTerminating(found) && At(owner, "kind") != "Pod";
} catch (const std::runtime_error&) {
  // A PVC without its owner loses nothing, and the user may have no right to read that kind.
  return false;
}

// The PV's claimRef names the old PVC until the new one exists.
bool IsBeingRestored(const TrashNotes& notes, const Json& volume) {
  return !notes.restoring.empty() && (ClaimRefOf(volume) == notes.restoring || PhaseOf(volume) != "Bound");
}

}  // namespace

std::optional<TrashNotes> NotesForRestore(const Json& volume) {
  if (ReclaimPolicyOf(volume) != "Retain" || IsTerminating(volume)) return std::nullopt;
  auto notes = ReadTrashNotes(volume);
  if (notes && (AreCurrent(*notes, volume) || IsBeingRestored(*notes, volume))) return notes;
  const Json& reference = At(volume, "spec", "claimRef");
  if ((HasTrashNotes(volume) && !notes) || PhaseOf(volume) == "Bound" || !reference.is_object()) return std::nullopt;
  Json claim = {{"metadata", reference}};
  if (UidOf(claim).empty()) claim["metadata"]["uid"] = "unknown";
  for (const char* field : {"accessModes", "volumeMode"}) claim["spec"][field] = At(volume, "spec", field);
  TrashNotes by_hand = TrashNotes::For(claim, volume, Null());
  by_hand.deleted = Now();
  by_hand.keep_for = TrashSettings().keep_for;
  return by_hand;
}

Json RestoredNamespace(const TrashNotes& notes, const std::string& name) {
  return {
      {"metadata", {{"name", name}, {"labels", At(notes.ns, "labels")}, {"annotations", At(notes.ns, "annotations")}}}};
}

Json RestoredClaim(TrashClient& client, const Json& volume, const TrashNotes& notes, const std::string& ns,
                   const std::string& name) {
  Json claim = {{"apiVersion", "v1"},
                {"kind", ClaimType().kind},
                {"metadata", {{"namespace", ns}, {"name", name}}},
                {"spec", At(notes.claim, "spec")}};
  if (NamespacedNameOf(claim) == NamespacedNameOf(notes.claim)) {
    for (const char* marks : {"labels", "annotations"}) claim["metadata"][marks] = At(notes.claim, "metadata", marks);
    for (const Json& owner : OwnersOf(notes.claim)) {
      if (IsAlive(client, owner, ns)) claim["metadata"]["ownerReferences"].push_back(owner);
    }
  } else {
    for (const char* field : {"dataSource", "dataSourceRef"}) claim["spec"].erase(field);
  }
  claim["spec"]["volumeName"] = NameOf(volume);
  claim["spec"]["storageClassName"] = Text(At(volume, "spec", "storageClassName"));
  // After a failed resize, the old PVC asked for more than the PV holds, and would not bind.
  const Json& capacity = At(volume, "spec", "capacity", "storage");
  if (!std::is_lteq(CompareSizes(RequestOf(claim), capacity)))
    claim["spec"]["resources"] = {{"requests", {{"storage", capacity}}}};
  return claim;
}

}  // namespace stateguard
