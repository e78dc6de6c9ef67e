// These lists name every plugin by the function that its file defines. The reference follows their order.

#include "policies/rules/rule.h"
#include "policies/rules/value_type.h"

// clang-format off
#define STATEGUARD_REUSABLE_KINDS(PLUGIN) \
  PLUGIN(AllowedValuesKind) \
  PLUGIN(DeleteGuardKind) \
  PLUGIN(EngineVersionKind) \
  PLUGIN(ExpandableKind) \
  PLUGIN(FrozenKind) \
  PLUGIN(MemberDriftKind) \
  PLUGIN(MembersKind) \
  PLUGIN(NewValueKind) \
  PLUGIN(NoGrowthKind) \
  PLUGIN(NoShrinkKind) \
  PLUGIN(OneAtATimeKind) \
  PLUGIN(OrderKind) \
  PLUGIN(QuorumKind) \
  PLUGIN(ResizeSettledKind) \
  PLUGIN(RespelledKind) \
  PLUGIN(SizeDriftKind) \
  PLUGIN(TotalKind) \
  PLUGIN(UniqueKind) \
  PLUGIN(VersionStepKind)

#define STATEGUARD_BUILT_IN_KINDS(PLUGIN) \
  /* kinds/kubernetes */ \
  PLUGIN(BlockedRolloutKind) \
  PLUGIN(ClaimResizeKind) \
  PLUGIN(ClaimSourceKind) \
  PLUGIN(PinnedVolumeKind) \
  PLUGIN(PodTemplateKind) \
  PLUGIN(ScaledAwayClaimsKind) \
  PLUGIN(SmallFilesystemKind) \
  PLUGIN(StatefulSetFixedKind) \
  PLUGIN(StuckResizeKind) \
  /* kinds/storage */ \
  PLUGIN(ClaimDeleteKind) \
  PLUGIN(DefinitionDeleteKind) \
  PLUGIN(ProtectedDeleteKind) \
  PLUGIN(StartsEmptyKind) \
  PLUGIN(StrandsKind) \
  PLUGIN(TakesResourcesKind) \
  PLUGIN(TakesStorageKind) \
  PLUGIN(UnusedClaimKind) \
  PLUGIN(VolumeChangeKind) \
  /* kinds/engines */ \
  PLUGIN(DataFolderKind) \
  PLUGIN(FileOwnerKind) \
  PLUGIN(FirstStartSecretKind) \
  PLUGIN(FixedSettingKind) \
  PLUGIN(ImageVersionKind) \
  PLUGIN(LeftBehindKind) \
  PLUGIN(MisplacedClaimKind) \
  PLUGIN(RegroupingKind) \
  PLUGIN(ScratchDataKind) \
  PLUGIN(SecretInUseKind) \
  PLUGIN(TwoWritersKind) \
  PLUGIN(VolumeRootKind) \
  /* kinds/generic */ \
  PLUGIN(NodeFitKind) \
  PLUGIN(RequestBoundsKind) \
  PLUGIN(ScratchRestartKind) \
  PLUGIN(SelectorLabelKind) \
  PLUGIN(ShapeDriftKind) \
  PLUGIN(ReleaseDisksKind) \
  PLUGIN(StorageShapeKind) \
  PLUGIN(VersionShapeKind) \
  PLUGIN(WorkloadFitKind) \
  /* kinds/operators */ \
  PLUGIN(CassandraRacksKind) \
  PLUGIN(CrateHeapKind) \
  PLUGIN(StrimziClaimKind)

#define STATEGUARD_VALUE_TYPES(PLUGIN) \
  PLUGIN(CrateHandledSpecType) \
  PLUGIN(CrateSizeType) \
  PLUGIN(PrometheusDurationType)
// clang-format on

#define STATEGUARD_DECLARE_KIND(function) RuleKind function();
#define STATEGUARD_DECLARE_TYPE(function) ValueType function();
#define STATEGUARD_CALL(function) function(),

namespace stateguard {

STATEGUARD_REUSABLE_KINDS(STATEGUARD_DECLARE_KIND)
STATEGUARD_BUILT_IN_KINDS(STATEGUARD_DECLARE_KIND)
STATEGUARD_VALUE_TYPES(STATEGUARD_DECLARE_TYPE)

std::span<const RuleKind> RuleKinds() {
  static const std::vector<RuleKind> kKinds = {STATEGUARD_REUSABLE_KINDS(STATEGUARD_CALL)
                                                   STATEGUARD_BUILT_IN_KINDS(STATEGUARD_CALL)};
  return kKinds;
}

std::span<const RuleKind> ReusableRuleKinds() {
  return RuleKinds().first(std::vector<RuleKind>{STATEGUARD_REUSABLE_KINDS(STATEGUARD_CALL)}.size());
}

std::span<const ValueType> ValueTypes() {
  static const std::vector<ValueType> kTypes = {
      ValueType::kExact,        ValueType::kZeroIsAbsent, ValueType::kSet,
      ValueType::kStorageClass, ValueType::kNumber,       ValueType::kQuantity,
      ValueType::kVersion,      ValueType::kMinorVersion, STATEGUARD_VALUE_TYPES(STATEGUARD_CALL)};
  return kTypes;
}

}  // namespace stateguard
