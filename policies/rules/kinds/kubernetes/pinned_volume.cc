// A pod stays Pending once the only node that can mount its PV is gone. This reads the PV's node affinity, and that
// node.

#include "policies/rules/rule.h"
#include "policies/storage/disks.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Rule LoadPinnedVolume(const Config& policy, Binder& binder) {
  binder.Reads("spec.claimRef");
  return [affinity = binder.Reads("spec.nodeAffinity"),
          wants_gone = policy["node"].String() == "gone"](const Context& context) -> Faults {
    const Json& volume = *context.root->new_value;
    const Json& claim = At(volume, "spec", "claimRef");
    const auto pin = claim.is_null() ? std::nullopt : PinOf(*context.cluster, volume);
    if (!pin || !(wants_gone ? pin->reading.absent() : pin->reading.found())) return {};
    return {{.path = affinity,
             .change = Concat("ties PVC ", Text(At(claim, "namespace")), "/", Text(At(claim, "name")), " to node ",
                              pin->node, wants_gone ? ", which is gone" : "")}};
  };
}

}  // namespace

RuleKind PinnedVolumeKind() {
  return {"pinned-volume",
          "Finds a PV that belongs to a PVC and that only one node can mount.",
          {{"node", "string", "Whether that node still exists.", true, {"gone", "present"}}},
          {Operation::kScan},
          LoadPinnedVolume};
}

}  // namespace stateguard
