#pragma once

#include <functional>
#include <string>
#include <vector>

#include "policies/load/catalog.h"

namespace stateguard {

// A check that went without something it wanted from the cluster.
struct Gap {
  std::string policy;
  std::string what;   // "StorageClass fast".
  std::string error;  // Empty where there was no cluster to ask.

  [[nodiscard]] bool failed() const { return !error.empty(); }
  bool operator==(const Gap&) const = default;
};

// What the policies say, before modes and overrides.
struct Evaluation {
  Findings findings{};
  size_t omitted = 0;  // Findings past what is kept of one policy, and no worse than those.
  std::vector<Gap> gaps{};
  std::vector<FieldPath> reported_by_own_packs{};  // The generic checks leave these fields alone.
};

using PolicyFilter = std::function<bool(const ActivePolicy&)>;

Evaluation Evaluate(const Catalog& catalog, const GuardedKind& guarded, const Edit& edit, ClusterReader& cluster,
                    const PolicyFilter& wanted);

}  // namespace stateguard
