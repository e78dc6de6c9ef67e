#pragma once

#include "policies/rules/rule.h"

namespace stateguard {

// General kinds.
RuleKind AllowedValuesKind();
RuleKind DeleteGuardKind();
RuleKind ExpandableKind();
RuleKind FrozenKind();
RuleKind MembersKind();
RuleKind NewValueKind();
RuleKind NoGrowthKind();
RuleKind NoShrinkKind();
RuleKind OneAtATimeKind();
RuleKind OrderKind();
RuleKind ResizeSettledKind();
RuleKind RespelledKind();
RuleKind TotalKind();
RuleKind UniqueKind();
RuleKind VersionStepKind();

// Kinds that know one API or one operator.
RuleKind CassandraRacksKind();
RuleKind ClaimResizeKind();
RuleKind CrateHeapKind();
RuleKind PodTemplateKind();
RuleKind ScaledAwayClaimsKind();
RuleKind StatefulSetFixedKind();
RuleKind StorageShapeKind();
RuleKind StrimziClaimKind();

// Kinds for `scan`.
RuleKind MemberDriftKind();
RuleKind PinnedVolumeKind();
RuleKind SizeDriftKind();
RuleKind SmallFilesystemKind();
RuleKind StuckResizeKind();

}  // namespace stateguard
