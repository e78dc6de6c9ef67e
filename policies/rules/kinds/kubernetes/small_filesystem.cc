// A PVC can report a size that its filesystem never reached, so the disk fills early. This compares its capacity with
// the kubelet's statistics.

#include <cmath>

#include "policies/rules/rule.h"
#include "policies/storage/claims.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Rule LoadSmallFilesystem(const Config& policy, Binder& binder) {
  return [capacity = binder.Reads("status.capacity.storage"),
          percent = policy["belowPercent"].Integer()](const Context& context) -> Faults {
    // A filesystem's own metadata takes a larger share of a small disk, so this much is always tolerated.
    constexpr double kOverheadBytes = 128 << 20;
    const Json& claim = *context.root->new_value;
    const auto promised = ParseQuantity(ScalarText(CapacityOf(claim)));
    if (!promised) return {};
    const Reading stats =
        context.cluster->Read({.type = VolumeStatsType(), .ns = context.edit->ns, .name = context.edit->name});
    const auto actual = static_cast<double>(Integer(At(stats.first(), "capacityBytes")).value_or(0));
    const double expected = promised->Approximate();
    if (actual <= 0 || actual * 100 >= expected * static_cast<double>(percent) || expected - actual <= kOverheadBytes)
      return {};
    return {{.path = capacity,
             .change = Concat(Show(CapacityOf(claim)), ", but the filesystem has ", FormatBytes(actual))}};
  };
}

}  // namespace

RuleKind SmallFilesystemKind() {
  return {"small-filesystem",
          "Finds a filesystem far smaller than its PVC, from the kubelet's statistics.",
          {{"belowPercent", "integer", "The share of the PVC's capacity under which it is reported.", true}},
          {Operation::kScan},
          LoadSmallFilesystem};
}

}  // namespace stateguard
