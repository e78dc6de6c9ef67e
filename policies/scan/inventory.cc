#include "policies/scan/inventory.h"

#include "policies/engines/database.h"
#include "policies/engines/image.h"
#include "policies/scan/holders.h"
#include "policies/storage/protection.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void AddWorkload(const Json& workload, StoredData& data) {
  data.parts.insert(PartKey(Text(At(workload, "kind")), data.ns, NameOf(workload)));
  data.wanted = data.wanted.value_or(0) + ReplicasOf(workload);
  data.ready += AsCount(At(workload, "status", "readyReplicas"));
  if (!data.engine.empty()) return;
  data.engine = Text(At(workload, "runs", "engine"));
  data.version = Text(At(workload, "runs", "version"));
}

}  // namespace

std::string PartKey(std::string_view kind, std::string_view ns, std::string_view name) {
  return Concat(kind, " ", kind == VolumeType().kind ? "" : ns, "/", name);
}

Json EngineOfWorkload(const EngineTable& table, const Json& workload) {
  constexpr size_t kMaxBytes = 128;
  for (const Database& database : DatabasesOf(table, workload)) {
    const std::string tag = OneLine(Image(database.container.image()).tag, kMaxBytes);
    if (database.KeepsData())
      return {{"engine", database.engine->title}, {"version", database.version ? database.version->text : tag}};
  }
  for (const Json& container : Items(At(PodSpecOf(workload), "containers"))) {
    const Image image(Text(At(container, "image")));
    if (!ClaimMountsOf(workload, container).empty())
      return {{"engine", OneLine(image.name(), kMaxBytes)}, {"version", OneLine(image.tag, kMaxBytes)}};
  }
  return nullptr;
}

std::vector<StoredData> StoredDataIn(const Catalog& catalog, const Storage& storage, const std::string& ns) {
  std::map<std::array<std::string, 3>, StoredData> by_holder;
  const WorkloadsByClaim workloads = WorkloadsByClaimIn(storage, ns);
  std::set<const Json*> counted;
  for (const Json* claim : storage.List(ClaimType(), ns).objects) {
    const std::string own_ns(NamespaceOf(*claim));
    const Json& user = WorkloadOrClaim(workloads, claim);
    const auto [kind, name] = HolderOf(storage, user);
    if (kind.empty()) continue;
    StoredData& data = by_holder.try_emplace({own_ns, name, kind}, StoredData{kind, own_ns, name}).first->second;
    const bool is_left_alone = IsLeftAlone(catalog.settings(), storage, own_ns);
    const auto mode = ParseMode(Label(storage.Get(NamespaceType(), "", own_ns), kModeLabel));
    data.mode = is_left_alone ? Mode::kOff : mode.value_or(catalog.settings().default_mode);
    data.parts.insert({PartKey(kind, own_ns, name), PartKey(ClaimType().kind, own_ns, NameOf(*claim))});
    if (&user != claim && counted.insert(&user).second) AddWorkload(user, data);
    for (const Disk& disk : DisksByWorkload(storage, workloads, own_ns, {claim})) {
      ++data.claims;
      data.bytes += BytesOf(*claim);
      data.parts.insert(PartKey(VolumeType().kind, "", NameOf(*disk.volume)));
      // Below enforce, the protect label stops no delete.
      const bool is_protected = data.mode >= Mode::kEnforce &&
                                (IsSwitchedOn(*claim, kProtectSwitch) || IsSwitchedOn(*disk.volume, kProtectSwitch) ||
                                 !ProtectorOf(storage, own_ns, user).is_null());
      const bool is_trashed = !is_left_alone && disk.fate == Fate::kTrashed;
      data.is_protected = data.is_protected && is_protected;
      data.is_trashed = data.is_trashed && is_trashed;
      data.is_retained = data.is_retained && disk.fate == Fate::kRetained;
      data.is_disposable = data.is_disposable && disk.fate == Fate::kDisposable;
      const bool is_erased = disk.fate == Fate::kErased || (is_left_alone && !AtStake({disk}).empty());
      data.is_exposed = data.is_exposed || (is_erased && !is_protected);
    }
  }
  std::vector<StoredData> all;
  all.reserve(by_holder.size());
  for (auto& [key, data] : by_holder) {
    if (data.claims == 0) data.is_protected = data.is_trashed = data.is_retained = data.is_disposable = false;
    all.push_back(std::move(data));
  }
  return all;
}

}  // namespace stateguard
