#include "policies/storage/disposable.h"

#include <array>
#include "policies/model/marks.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

// These drivers only give a pod an address or a certificate.
constexpr std::array<std::string_view, 2> kDriversThatStoreNothing = {"listeners.stackable.tech",
                                                                      "secrets.stackable.tech"};

// A PVC that a pod owns is ephemeral, with one exception. Under `whenScaled: Delete`, a StatefulSet makes its pod the
// owner of the PVC TEMPLATE-POD, which does hold data.
bool IsScratchOfPod(const Json& claim) {
  return std::ranges::any_of(OwnersOf(claim), [&](const Json& owner) {
    const auto pod = Text(At(owner, "name"));
    return At(owner, "kind") == "Pod" && !(NameOf(claim).ends_with(Concat("-", pod)) && MatchesGlob("*-#", pod));
  });
}

}  // namespace

bool HoldsData(const Json& claim, const Json& volume) {
  // A manifest has no status, and stands for a PVC that is in use.
  const Json& phase = At(claim, "status", "phase");
  if ((!phase.is_null() && phase != "Bound") || IsScratchOfPod(claim)) return false;
  return std::ranges::none_of(kDriversThatStoreNothing, [&](std::string_view driver) {
    return driver == Text(At(volume, "spec", "csi", "driver")) ||
           driver == Text(At(claim, "spec", "storageClassName")) ||
           driver == Annotation(claim, "volume.kubernetes.io/storage-provisioner");
  });
}

bool BelongsToMover(const Json& claim) {
  const auto is_mover = [](const Json& owner) {
    const auto group = ApiGroupOf(owner);
    // A volume populator, such as CDI's, fills a temporary PVC that the real PVC owns.
    return group == "velero.io" || At(owner, "kind") == "PersistentVolumeClaim" ||
           (group == "volsync.backube" && At(owner, "kind") == "ReplicationSource");
  };
  return std::ranges::any_of(OwnersOf(claim), is_mover) || !Label(claim, "volsync.backube/cleanup").empty() ||
         !Label(claim, "cdi.kubevirt.io/ownedByUID").empty() || !Label(claim, kMigrationMark).empty();
}

}  // namespace stateguard
