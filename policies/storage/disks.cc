#include "policies/storage/disks.h"

#include "policies/storage/claims.h"
#include "policies/storage/disposable.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Reading VolumesWhere(const Storage& storage, std::string_view ns, bool bound) {
  const auto passes = [ns = std::string(ns), bound](const Json& volume) {
    const Json& claim = At(volume, "spec", "claimRef");
    return claim.is_object() && (ns.empty() || Text(At(claim, "namespace")) == ns) &&
           (PhaseOf(volume) == "Bound") == bound;
  };
  return storage.cluster->Read(
      {.type = VolumeType(), .filter = {{Concat(bound ? "bound in " : "idle in ", ns), passes}}});
}

std::string PolicyOfClass(const Storage& storage, const Json& claim) {
  // Without a class the volume was made by hand, and such a one is retained unless it says otherwise.
  if (ClassOf(claim) == "") return "Retain";
  const Json name = ClassOf(claim).is_null() ? DefaultClassName(*storage.cluster) : ClassOf(claim);
  const auto policy = Text(At(storage.Get(StorageClassType(), "", Text(name)), "reclaimPolicy"));
  return policy.empty() ? "Delete" : std::string(policy);
}

Fate FateOf(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume) {
  if ((volume.is_null() ? PolicyOfClass(storage, claim) : OwnPolicyOf(volume, claim)) == "Retain")
    return Fate::kRetained;
  return TrashKeeps(storage, ns, claim, volume) ? Fate::kTrashed : Fate::kErased;
}

}  // namespace

Disks DisksOf(const Storage& storage, std::string_view ns, std::span<const Json* const> claims) {
  // Up to here, reading each by its name is quicker than a list of a large cluster's.
  constexpr size_t kMaxReadByName = 100;
  const bool by_name = claims.size() <= kMaxReadByName;
  std::map<std::string_view, const Json*> listed;
  if (!by_name) {
    // First, since the list may use up the time.
    std::ignore = storage.List(StorageClassType(), "");
    for (const Json* volume : VolumesWhere(storage, ns, true).objects) listed[NameOf(*volume)] = volume;
  }
  Disks disks;
  for (const Json* claim : claims) {
    if (!HoldsData(*claim, Null())) continue;
    const auto name = Text(At(*claim, "spec", "volumeName"));
    const Json& found = listed.contains(name) ? *listed.at(name) : Null();
    const Json& volume = by_name ? storage.Get(VolumeType(), "", name) : found;
    if (HoldsData(*claim, volume)) disks.push_back({claim, &volume, FateOf(storage, ns, *claim, volume)});
  }
  return disks;
}

Disks WithoutRetained(Disks disks) {
  std::erase_if(disks, [](const Disk& disk) { return disk.fate == Fate::kRetained; });
  return disks;
}

std::string SizeOf(const Json& claim_or_volume) {
  constexpr size_t kMaxBytes = 40;
  for (const Json* size : {&At(claim_or_volume, "spec", "capacity", "storage"), &CapacityOf(claim_or_volume),
                           &RequestOf(claim_or_volume)}) {
    if (!size->is_null()) return OneLine(ScalarText(*size), kMaxBytes);
  }
  return "no size";
}

double BytesOf(const Json& claim_or_volume) { return AmountOf(SizeOf(claim_or_volume)); }

std::string NameDisks(const Disks& disks) {
  constexpr size_t kMaxNamed = 3;
  constexpr size_t kMaxNameBytes = 253;
  std::vector<std::string> names;
  double bytes = 0;
  for (const Disk& disk : disks) {
    if (names.size() < kMaxNamed)
      names.push_back(Concat(OneLine(NameOf(*disk.claim), kMaxNameBytes), " (", SizeOf(*disk.claim), ")"));
    bytes += BytesOf(*disk.claim);
  }
  return Concat(Abridged(names, disks.size()),
                disks.size() > kMaxNamed ? Concat(", ", FormatBytes(bytes), " in all") : "");
}

std::string DescribeLoss(const Storage& storage, const Disks& disks) {
  if (disks.empty()) return "";
  std::string text = Concat("At stake: ", NameDisks(disks), ".");
  const auto trashed = static_cast<size_t>(std::ranges::count(disks, Fate::kTrashed, &Disk::fate));
  if (const auto& trash = storage.facts->trash; trash && trashed > 0) {
    const std::string which = trashed == disks.size() ? "the data" : Concat(std::to_string(trashed), " of them");
    text += Concat(" The trash keeps ", which, " for ", FormatSpan(trash->keep_for), ".");
  }
  return text;
}

Reading IdleVolumesOf(const Storage& storage, std::string_view ns) { return VolumesWhere(storage, ns, false); }

}  // namespace stateguard
