#pragma once

#include <vector>

#include "policies/model/finding.h"

namespace stateguard {

// The outcome of a finding, and the reason for it.
struct Ruling {
  // This says why the verdict differs from the policy's own action.
  enum class Reason : uint8_t {
    kNone,
    kRepaired,
    kLeftToKubernetes,
    kLookupFailed,
    kNamespaceUnread,
    kOwnerUnread,
    kTooNew,
    kAuditMode,
    kWarnMode,
    kStrictMode,
    kProtected,
    kOverridden,
    kPlanned,  // `check --allow` or a commit's trailer allows the finding.
    kRevert,   // The edit reverts a commit that a cluster would have refused.
  };

  FindingPtr finding;
  Verdict verdict = Verdict::kAllow;  // kAllow means that the finding is only recorded.
  Reason reason = Reason::kNone;
  Verdict enforced = Verdict::kAllow;  // This would be the verdict if `audit` and `warn` mode were `enforce`.

  [[nodiscard]] bool denies() const { return verdict == Verdict::kDeny; }
};
using Rulings = std::vector<Ruling>;

}  // namespace stateguard
