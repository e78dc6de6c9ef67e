#include "policies/storage/disks.h"

#include <set>

#include "policies/model/marks.h"
#include "policies/storage/block_storage.h"
#include "policies/storage/claims.h"
#include "policies/storage/disposable.h"
#include "policies/storage/protection.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Reading BoundVolumesIn(const Storage& storage, std::string_view ns, std::span<const Json* const> claims) {
  const auto passes = [ns = std::string(ns)](const Json& volume) {
    return (ns.empty() || Text(At(volume, "spec", "claimRef", "namespace")) == ns) && PhaseOf(volume) == "Bound";
  };
  Query query{.type = VolumeType(), .filter = {{Concat("bound in ", ns), passes}}};
  for (const Json* claim : claims) query.claims.push_back(NamespacedNameOf(*claim));
  return storage.cluster->Read(query);
}

std::string PolicyOfClass(const Storage& storage, const Json& claim) {
  // A PV without a StorageClass was made by hand, and such a PV defaults to Retain.
  if (ClassOf(claim) == "") return "Retain";
  const auto policy = Text(At(StorageClassFor(storage, claim), "reclaimPolicy"));
  return policy.empty() ? "Delete" : std::string(policy);
}

Fate FateOf(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume) {
  if ((volume.is_null() ? PolicyOfClass(storage, claim) : OwnPolicyOf(volume, claim)) == "Retain")
    return Fate::kRetained;
  if (IsDisposable(storage, ns, claim, volume)) return Fate::kDisposable;
  if (!volume.is_null() && !UidOf(claim).empty())
    return TrashKeeps(storage, ns, claim, volume) ? Fate::kTrashed : Fate::kErased;
  const bool may_be_kept =
      storage.facts->trash && !OptsOutOfTrash(claim) && !OptsOutOfTrash(storage.Get(NamespaceType(), "", ns));
  return may_be_kept ? Fate::kUnknown : Fate::kErased;
}

// Returns a query for the node, if the PV's node affinity allows exactly one.
std::optional<Query> OnlyNodeOf(const Json& volume) {
  const auto& terms = Items(At(volume, "spec", "nodeAffinity", "required", "nodeSelectorTerms"));
  if (terms.size() != 1) return std::nullopt;
  for (const char* list : {"matchExpressions", "matchFields"}) {
    for (const Json& expression : Items(At(terms.front(), list))) {
      const std::string key(Text(At(expression, "key")));
      const auto& values = Items(At(expression, "values"));
      if (At(expression, "operator") != "In" || values.size() != 1 || IsGlob(Text(values.front()))) continue;
      const std::string value(Text(values.front()));
      if (key == "metadata.name") return Query{.type = NodeType(), .name = value};
      const bool names_node = key.ends_with("/hostname") || key.ends_with("/node") || key.ends_with("/nodename") ||
                              key.ends_with("/nodeid");
      if (names_node) return Query{.type = NodeType(), .labels = {{key, value}}};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<const Json*> VolumesOf(const Storage& storage, std::string_view ns, std::span<const Json* const> claims) {
  // Up to this many PVs, reading each by name is faster than listing the PVs of a large cluster.
  constexpr size_t kMaxReadByName = 100;
  const bool by_name = claims.size() <= kMaxReadByName;
  std::map<std::string_view, const Json*> listed;
  if (!by_name) {
    // The StorageClasses are read first, because the list of PVs may use up the time for lookups.
    std::ignore = storage.List(StorageClassType(), "");
    for (const Json* volume : BoundVolumesIn(storage, ns, claims).objects) listed[NameOf(*volume)] = volume;
  }
  std::vector<const Json*> volumes;
  volumes.reserve(claims.size());
  for (const Json* claim : claims) {
    const auto name = HoldsData(*claim, Null()) ? Text(At(*claim, "spec", "volumeName")) : "";
    const Json& found = listed.contains(name) ? *listed.at(name) : Null();
    volumes.push_back(by_name ? &storage.Get(VolumeType(), "", name) : &found);
  }
  return volumes;
}

Disks DisksOf(const Storage& storage, std::string_view ns, std::span<const Json* const> claims) {
  const std::vector<const Json*> volumes = VolumesOf(storage, ns, claims);
  Disks disks;
  for (size_t i = 0; i < claims.size(); ++i) {
    if (HoldsData(*claims[i], *volumes[i]))
      disks.push_back({claims[i], volumes[i], FateOf(storage, ns, *claims[i], *volumes[i])});
  }
  return disks;
}

Disks AtStake(Disks disks) {
  std::erase_if(disks, [](const Disk& disk) { return disk.fate == Fate::kRetained || disk.fate == Fate::kDisposable; });
  return disks;
}

std::optional<Pin> PinOf(ClusterReader& cluster, const Json& volume) {
  const auto query = OnlyNodeOf(volume);
  if (!query) return std::nullopt;
  const std::string node = query->labels.empty() ? query->name : query->labels.begin()->second;
  // Most of these labels repeat the node's name, and a read by name is cheaper than a list by label.
  Reading reading = cluster.Read({.type = NodeType(), .name = node});
  if (reading.absent() && !query->labels.empty()) reading = cluster.Read(*query);
  return Pin{node, std::move(reading)};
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

std::string DescribeStake(const Disks& disks) {
  return disks.empty() ? "" : Concat("At stake: ", NameDisks(disks), ".");
}

Reading IdleVolumesOf(const Storage& storage, std::string_view ns, const std::vector<Json>& claims) {
  std::set<std::string_view> names;
  Query query{.type = VolumeType()};
  for (const Json& claim : claims) {
    names.insert(NameOf(claim));
    query.claims.push_back(Concat(ns, "/", NameOf(claim)));
  }
  query.filter = {"idle for " + Join(query.claims, ","), [&](const Json& volume) {
                    const Json& claim = At(volume, "spec", "claimRef");
                    return (ns.empty() || Text(At(claim, "namespace")) == ns) &&
                           names.contains(Text(At(claim, "name"))) && PhaseOf(volume) != "Bound";
                  }};
  return storage.cluster->Read(query);
}

}  // namespace stateguard
