#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "policies/document/field_path.h"

namespace stateguard {

// What a policy asks for, and what a decision comes to. In order of severity.
enum class Verdict : uint8_t { kAllow, kWarn, kDeny };
inline constexpr std::array<std::string_view, 3> kVerdictNames = {"allow", "warn", "deny"};
inline std::string_view NameOf(Verdict verdict) { return kVerdictNames.at(static_cast<size_t>(verdict)); }

// The kinds of harm by which a policy earns its place.
inline constexpr std::array<std::string_view, 4> kCategories = {"data-loss", "outage", "stuck", "ignored"};
inline constexpr std::string_view kDataLoss = kCategories[0];

// What a policy reports. It never changes: what comes of it is a Ruling.
struct Finding {
  std::string policy{};
  std::string_view category{};  // This is one of kCategories, or empty.
  FieldPath path{};
  std::string change{};
  std::string harm{};
  std::string detail{};
  std::string remedy{};
  // What becomes of the PVs of the PVCs that the request deletes, as sentences.
  std::string fate{};
  // What can still be done once the request has been admitted. Where it is set, `remedy` would come too late then.
  std::optional<std::string> afterwards{};
  Verdict action = Verdict::kDeny;
  // The PVCs that the request is going to delete, and whose PVs the finding says that the trash keeps.
  std::vector<Json> trashed_claims{};
  // What a safe patch would write at `path`; null erases.
  std::optional<Json> repair{};
  // For an object that is cluster-scoped: the namespace whose data is at stake, and whose mode counts.
  std::string ns{};
  // For data loss: who has marked that data as protected, if anybody.
  std::string protected_by{};

  bool data_loss = false;
  bool refused = false;            // Kubernetes is going to refuse the edit, whatever stateguard answers.
  bool unconfirmed = false;        // A lookup failed that might have cleared the edit.
  bool too_new = false;            // Its policy is later than the setting policiesAsOf.
  bool denial_too_new = false;     // At the release of policiesAsOf, its policy only warned of this.
  bool irreversible = false;       // It destroys data that the trash cannot keep.
  bool own_protect_label = false;  // The object itself is protected, so no failed lookup weakens the denial.
  bool notice = false;             // It is about stateguard's own labels, and is shown in audit mode too.
};
using FindingPtr = std::shared_ptr<const Finding>;
using Findings = std::vector<FindingPtr>;

inline FindingPtr Share(Finding finding) { return std::make_shared<const Finding>(std::move(finding)); }

}  // namespace stateguard
