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
  std::string where;  // "FILE:LINE".
  const RuleKind* kind = nullptr;
  Rule rule;

  std::vector<std::string> kinds;  // Empty for all that the pack matches.
  // Whether a policy for custom resources without a pack holds for those with one, too.
  enum class WithPacks : uint8_t { kNever, kWhereSilent, kAlways };
  WithPacks with_packs = WithPacks::kNever;
  std::vector<Operation> operations;
  std::shared_ptr<const Scope> each;
  std::string requirement;  // These are the tests of its rule in words, for `explain`.
  Conditions when;
  Conditions unless;
  Conditions warn_when;
  std::optional<Version> operators_below;
  bool warns_if_version_unset = false;
  std::optional<Version> since;

  Verdict action = Verdict::kDeny;  // kAllow for a policy that only repairs.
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
  std::string seen;              // The operator's version. Empty for what was only read.
  std::vector<FieldPath> paths;  // Those that it guards, as they are written.
  Uses own_uses;                 // Beside those of `each`.

  [[nodiscard]] std::string_view pack() const { return std::string_view(id).substr(0, id.find('/')); }
  // What it guards, from the root of the object.
  [[nodiscard]] std::vector<FieldPath> Fields() const;
  [[nodiscard]] Uses AllUses() const;
  // One that names its own field judges that, whatever the pods run.
  [[nodiscard]] bool NeedsEngine() const { return kind->needs_engine && paths.empty(); }
  // Whether /mutate has to run it.
  [[nodiscard]] bool RunsEarly() const { return refused_by_kubernetes || repair.has_value(); }
};

// Those that every policy has, without its rule's own.
const Keys& PolicyKeys();
Policy LoadPolicy(const Config& config, std::string_view pack, const PackNames& names);
// With each name replaced by what it stands for.
std::vector<std::string> LoadSources(const Config& config, const PackNames& names);

}  // namespace stateguard
