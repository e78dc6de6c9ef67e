#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "policies/document/field_path.h"

namespace stateguard {

// What a policy asks for, and what a decision comes to. The values are in order of severity.
enum class Verdict : uint8_t { kAllow, kWarn, kDeny };
inline constexpr std::array<std::string_view, 3> kVerdictNames = {"allow", "warn", "deny"};
inline std::string_view NameOf(Verdict verdict) { return kVerdictNames.at(static_cast<size_t>(verdict)); }

// These are the kinds of harm that justify a policy.
inline constexpr std::array<std::string_view, 4> kCategories = {"data-loss", "outage", "stuck", "ignored"};
inline constexpr std::string_view kDataLoss = kCategories[0];

// What a policy reports. A finding is never modified, and its outcome is recorded in a Ruling.
struct Finding {
  std::string policy{};
  std::string_view category{};  // This is one of kCategories, or empty.
  FieldPath path{};
  std::string change{};
  std::string harm{};
  std::string detail{};
  std::string remedy{};
  // These sentences say what becomes of the PVs of the PVCs that the request deletes.
  std::string fate{};
  // This says what can still be done once the request has been admitted. It is set when `remedy` would come too late.
  std::optional<std::string> afterwards{};
  Verdict action = Verdict::kDeny;
  // The request is going to delete these PVCs, and the finding promises that the trash keeps their PVs.
  std::vector<Json> trashed_claims{};
  // A safe patch would write this value at `path`. A null erases the field.
  std::optional<Json> repair{};
  // For a cluster-scoped object, this is the namespace whose data is at stake, and whose mode applies.
  std::string ns{};
  // For data loss, this names the object whose protect label covers the data, if there is one.
  std::string protected_by{};

  bool data_loss = false;
  bool refused = false;            // Kubernetes is going to refuse the edit, whatever stateguard answers.
  bool unconfirmed = false;        // A lookup failed that might have cleared the edit.
  bool too_new = false;            // The policy is newer than the setting policiesAsOf.
  bool denial_too_new = false;     // In the release that policiesAsOf names, the policy only warned of this.
  bool irreversible = false;       // The edit destroys data that the trash cannot keep.
  bool of_protect_label = false;   // The finding is about protected data, so the disposable label does not count.
  bool own_protect_label = false;  // The object itself is protected, so no failed lookup weakens the denial.
  bool notice = false;             // The finding is about stateguard's own labels, and is shown in audit mode too.
};
using FindingPtr = std::shared_ptr<const Finding>;
using Findings = std::vector<FindingPtr>;

inline FindingPtr Share(Finding finding) { return std::make_shared<const Finding>(std::move(finding)); }

}  // namespace stateguard
