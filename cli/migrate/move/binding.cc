#include "cli/migrate/move/binding.h"

#include "cli/migrate/move/marks.h"
#include "cli/migrate/statefulset/templates.h"
#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/trash_rules.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void Vacate(const PlanClient& client, const Migration& migration, const Json& claim, Intruders intruders) {
  if (const auto pods = PodsMounting(client, {std::string(NameOf(claim))}); !pods.empty())
    throw std::runtime_error(Concat("somebody else has started pod ", NameOf(pods.front()), " on PVC ", NameOf(claim)));
  if (IsTerminating(claim)) return;
  const Json volume = client.Get(VolumeType(), Text(At(claim, "spec", "volumeName")));
  if (intruders == Intruders::kRefuse && !IsMarked(volume, migration))
    throw std::runtime_error(Concat("somebody else has created PVC ", NameOf(claim)));
  // This also puts back a Retain that somebody has taken off.
  if (IsVolumeOf(volume, claim)) MarkVolume(client, migration, NameOf(volume));
  // The delete has the resourceVersion as a precondition, since an unbound PVC might get a PV at this very moment.
  std::ignore =
      client.TryWrite({.method = "DELETE",
                       .type = ClaimType(),
                       .name = std::string(NameOf(claim)),
                       .body = {{"preconditions", {{"resourceVersion", At(claim, "metadata", "resourceVersion")}}}}});
}

// Makes at most one write, and returns whether the PVC is bound.
bool TryToBind(const PlanClient& client, const Migration& migration, const Move& move, const Json& wanted,
               Intruders intruders) {
  const auto name = Text(At(wanted, "spec", "volumeName"));
  const Json volume = client.Get(VolumeType(), name);
  const Json& reference = At(volume, "spec", "claimRef");
  if (volume.is_null() || (reference.is_object() && Text(At(reference, "namespace")) != client.target().ns))
    throw std::runtime_error(Concat("somebody else has deleted or taken PV ", name));
  const Json claim = client.Get(ClaimType(), NameOf(wanted));
  const Json holder =
      Text(At(reference, "name")) == NameOf(wanted) ? Json() : client.Get(ClaimType(), Text(At(reference, "name")));
  if (!claim.is_null() && (Text(At(claim, "spec", "volumeName")) != name || IsTerminating(claim))) {
    Vacate(client, migration, claim, intruders);
  } else if (!holder.is_null() && IsVolumeOf(volume, holder)) {
    Vacate(client, migration, holder, intruders);
  } else if (claim.is_null()) {
    std::ignore = client.TryWrite(CreationOf(ClaimType(), wanted));
  } else if (Text(At(reference, "uid")) != UidOf(claim)) {
    const Json to_claim = {{"namespace", client.target().ns},
                           {"name", NameOf(claim)},
                           {"uid", UidOf(claim)},
                           {"resourceVersion", nullptr}};
    std::ignore = client.TryWrite(PatchOf(VolumeType(), volume, {{"spec", {{"claimRef", to_claim}}}}));
  } else if (PhaseOf(volume) == "Bound") {
    // The binder looks at a pending PVC only every 15 seconds, unless the PVC changes. This write wakes it.
    return TryToRestoreFieldOwners(client, ClaimType(), claim, move.claim) && PhaseOf(claim) == "Bound";
  }
  return false;
}

}  // namespace

std::vector<Json> PodsMounting(const PlanClient& client, const std::vector<std::string>& claims) {
  std::vector<Json> pods = client.List(PodType());
  std::erase_if(pods, [&](const Json& pod) {
    const auto is_one = [&](std::string_view name) { return Contains(claims, name); };
    return PhaseOf(pod) == "Succeeded" || PhaseOf(pod) == "Failed" || std::ranges::none_of(ClaimsNamedBy(pod), is_one);
  });
  return pods;
}

bool IsUntouched(const PlanClient& client, const Move& move) {
  const Json claim = client.Get(ClaimType(), NameOf(move.claim));
  return UidOf(claim) == UidOf(move.claim) && !IsTerminating(claim);
}

bool IsOnVolume(const PlanClient& client, std::string_view name, std::string_view volume) {
  const Json claim = client.Get(ClaimType(), name);
  return !volume.empty() && Text(At(claim, "spec", "volumeName")) == volume && !IsTerminating(claim);
}

Json OldClaimOf(const Move& move) {
  Json claim = WithoutServerFields(move.claim);
  Json& metadata = claim["metadata"];
  // Its only owner was the StatefulSet, whose successor adds itself again.
  metadata.erase("ownerReferences");
  metadata.erase("finalizers");
  metadata["annotations"] = Members(At(metadata, "annotations"));
  std::erase_if(metadata["annotations"].get_ref<Json::object_t&>(),
                [](const auto& entry) { return IsAnnotationOfBinder(entry.first); });
  // After a failed resize, the old PVC asked for more than the PV holds, and would not bind.
  if (std::is_gt(CompareSizes(RequestOf(claim), CapacityOf(move.claim))))
    claim["spec"]["resources"]["requests"]["storage"] = CapacityOf(move.claim);
  return claim;
}

Json NewClaimOf(const Migration& migration, const Move& move, std::string_view volume) {
  Json claim = WithDisk(OldClaimOf(move), migration.storage_class, migration.size);
  claim["metadata"]["name"] = move.new_name;
  claim["spec"]["volumeName"] = volume;
  // The workload that had the protect label is not coming back.
  if (!migration.copies() && move.is_protected) claim["metadata"]["labels"][std::string(kProtectSwitch)] = "true";
  return claim;
}

void BindClaim(const PlanClient& client, const Migration& migration, const Move& move, const Json& wanted,
               Intruders intruders) {
  client.Await(Concat("PVC ", NameOf(wanted), " to be bound"),
               [&] { return TryToBind(client, migration, move, wanted, intruders); });
  client.Say(Concat("PVC ", NameOf(wanted), " is on PV ", Text(At(wanted, "spec", "volumeName")), "."));
}

}  // namespace stateguard
