#include "policies/storage/protection.h"

#include "policies/model/marks.h"
#include "policies/storage/disks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): every object here belongs to the edit or to the reader.
const Json& MarkedSelfOrOwner(const Storage& storage, std::string_view key, std::string_view ns, const Json& object,
                              int depth = 0) {
  if (object.is_null() || IsSwitchedOn(object, key)) return object;
  if (depth == kMaxDepthOfOwners) return Null();
  for (const Json& owner : OwnersOf(object)) {
    if (At(owner, "kind") == "Pod") continue;
    if (const Json& marked = MarkedSelfOrOwner(storage, key, ns, storage.Owner(owner, ns), depth + 1);
        !marked.is_null())
      return marked;
  }
  const bool may_be_labelled = ClaimType().Describes(object) || StatefulSetType().Describes(object);
  return may_be_labelled ? MarkedSelfOrOwner(storage, key, ns, storage.LabelledOwner(object, ns), depth + 1) : Null();
}

const Json& LabelledAbove(const Storage& storage, std::string_view key, std::string_view ns, const Json& object) {
  if (IsSwitchedOn(object, key)) return object;
  if (const Json& around = storage.Get(NamespaceType(), "", ns); IsSwitchedOn(around, key)) return around;
  std::vector<const Json*> holders;
  if (ClaimType().Describes(object)) holders = WorkloadsOf(storage, ns, NameOf(object));
  // A disposable workload that only mounts a PVC does not make it disposable, since a preview may mount real data.
  if (key == kDisposableSwitch)
    std::erase_if(holders, [&](const Json* holder) { return !ReplicaOfClaim(*holder, NameOf(object)); });
  holders.push_back(&object);
  for (const Json* holder : holders) {
    if (const Json& marked = MarkedSelfOrOwner(storage, key, ns, *holder); !marked.is_null()) return marked;
  }
  return Null();
}

// NOLINTEND(bugprone-return-const-ref-from-parameter)

}  // namespace

const Json& ProtectorOf(const Storage& storage, std::string_view ns, const Json& object) {
  const Json& protector = LabelledAbove(storage, kProtectSwitch, ns, object);
  if (!protector.is_null() || !ClaimType().Describes(object)) return protector;
  const Json& volume = storage.Get(VolumeType(), "", Text(At(object, "spec", "volumeName")));
  return IsSwitchedOn(volume, kProtectSwitch) ? volume : Null();
}

const Json& ProtectorOf(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume) {
  const Json& protector = LabelledAbove(storage, kProtectSwitch, ns, claim);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the PV belongs to the reader.
  return protector.is_null() && IsSwitchedOn(volume, kProtectSwitch) ? volume : protector;
}

bool CanBeProtected(std::string_view group, std::string_view kind) {
  using GroupAndKind = std::pair<std::string_view, std::string_view>;
  constexpr std::array<GroupAndKind, 6> kNever = {{{"", "Pod"},
                                                   {"", "Endpoints"},
                                                   {"apps", "ReplicaSet"},
                                                   {"apps", "ControllerRevision"},
                                                   {"discovery.k8s.io", "EndpointSlice"},
                                                   {"coordination.k8s.io", "Lease"}}};
  return !Contains(kNever, GroupAndKind(group, kind));
}

bool IsDisposable(const Storage& storage, std::string_view ns, const Json& object) {
  return !LabelledAbove(storage, kDisposableSwitch, ns, object).is_null() && ProtectorOf(storage, ns, object).is_null();
}

bool IsDisposable(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume) {
  return !LabelledAbove(storage, kDisposableSwitch, ns, claim).is_null() &&
         ProtectorOf(storage, ns, claim, volume).is_null();
}

std::string NameProtector(const Storage& storage, std::string_view ns, std::span<const Json* const> claims) {
  for (const Json* claim : claims) {
    if (!HoldsData(*claim, Null())) continue;
    if (const Json& protector = ProtectorOf(storage, ns, *claim, Null()); !protector.is_null())
      return KindAndName(protector);
  }
  for (const Json* volume : VolumesOf(storage, ns, claims)) {
    if (IsSwitchedOn(*volume, kProtectSwitch)) return KindAndName(*volume);
  }
  return "";
}

std::string UnprotectCommand(std::string_view ns, const Json& protector) {
  const auto group = ApiGroupOf(protector);
  const std::string target = Concat(Lower(Text(At(protector, "kind"))), Contains(group, '.') ? Concat(".", group) : "",
                                    "/", NameOf(protector));
  const std::string_view scope = NamespaceType().Describes(protector) || VolumeType().Describes(protector) ? "" : ns;
  std::vector<std::string> commands;
  for (const auto& [verb, mark] :
       {std::pair("label", Label(protector, kProtectSwitch)), {"annotate", Annotation(protector, kProtectSwitch)}}) {
    if (mark == "true") commands.push_back(Kubectl(scope, {verb, target, Concat(kProtectSwitch, "-")}));
  }
  return Join(commands, " && ");
}

}  // namespace stateguard
