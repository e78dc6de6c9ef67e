#include "policies/rules/kinds/kinds.h"

namespace stateguard {

std::span<const RuleKind> RuleKinds() {
  static const std::vector<RuleKind> kKinds = {
      AllowedValuesKind(),    DeleteGuardKind(),  ExpandableKind(),   FrozenKind(),          MembersKind(),
      NewValueKind(),         NoGrowthKind(),     NoShrinkKind(),     OneAtATimeKind(),      OrderKind(),
      ResizeSettledKind(),    RespelledKind(),    TotalKind(),        UniqueKind(),          VersionStepKind(),

      CassandraRacksKind(),   ClaimResizeKind(),  CrateHeapKind(),    PodTemplateKind(),     ScaledAwayClaimsKind(),
      StatefulSetFixedKind(), StorageShapeKind(), StrimziClaimKind(),

      MemberDriftKind(),      PinnedVolumeKind(), SizeDriftKind(),    SmallFilesystemKind(), StuckResizeKind(),
  };
  return kKinds;
}

}  // namespace stateguard
