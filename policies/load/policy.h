#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/load/repair.h"
#include "policies/load/scope.h"
#include "policies/model/finding.h"
#include "policies/rules/rule.h"
#include "policies/values/version.h"

namespace stateguard {

// One use of a rule kind, as a pack writes it.
struct Policy {
  std::string id;
  std::string where;  // This has the form "FILE:LINE".
  const RuleKind* kind = nullptr;
  Rule rule;

  std::vector<std::string> kinds;  // An empty list means all the kinds that the pack matches.
  // This says whether a generic check also applies to custom resources that have a pack.
  enum class WithPacks : uint8_t { kNever, kWhereSilent, kAlways };
  WithPacks with_packs = WithPacks::kNever;
  std::vector<Operation> operations;
  std::shared_ptr<const Scope> each;
  std::string requirement;  // This describes the rule's tests in words, for `explain`.
  Conditions when;
  Conditions unless;
  Conditions warn_when;
  std::optional<Version> operators_below;
  bool warns_if_version_unset = false;
  std::optional<Version> since;

  Verdict action = Verdict::kDeny;  // This is kAllow for a policy that only repairs.
  std::string_view category;        // This is one of kCategories. Packs from before 0.3 have none.
  bool data_loss = false;
  bool irreversible = false;
  bool refused_by_kubernetes = false;
  bool spares_operators = false;
  std::optional<Repair> repair;

  TextTemplate change;
  TextTemplate harm;
  TextTemplate remedy;
  TextTemplate afterwards;
  std::vector<std::string> sources;
  std::string seen;              // The harm was seen on this operator version. It is empty if it was only read about.
  std::vector<FieldPath> paths;  // These are the guarded paths, as the pack writes them.
  Uses own_uses;                 // This is what the policy reads in addition to what `each` reads.

  [[nodiscard]] std::string_view pack() const { return std::string_view(id).substr(0, id.find('/')); }
  // Returns the guarded fields, as paths from the root of the object.
  [[nodiscard]] std::vector<FieldPath> Fields() const;
  [[nodiscard]] Uses AllUses() const;
  // A policy that names its own field judges that field, whatever the pods run.
  [[nodiscard]] bool NeedsEngine() const { return kind->skips_plain_rollouts && paths.empty(); }
  // Reports whether /mutate has to run the policy.
  [[nodiscard]] bool RunsEarly() const { return refused_by_kubernetes || repair.has_value(); }
};

// Returns the keys that every policy has, without those of its rule kind.
const Keys& PolicyKeys();
Policy LoadPolicy(const Config& config, std::string_view pack, const PackNames& names);
// Returns the sources, with each name from the pack's `sources` replaced by its text.
std::vector<std::string> LoadSources(const Config& config, const PackNames& names);

}  // namespace stateguard
