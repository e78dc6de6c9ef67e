#pragma once

#include <functional>
#include <string>
#include <vector>

#include "policies/load/catalog.h"

namespace stateguard {

// A lookup that a policy needed and that the cluster did not answer.
struct Gap {
  std::string policy;
  std::string what;   // This is a text such as "StorageClass fast".
  std::string error;  // This is empty if there was no cluster to ask.

  [[nodiscard]] bool failed() const { return !error.empty(); }
  bool operator==(const Gap&) const = default;
};

// What the policies say, before modes and overrides.
struct Evaluation {
  Findings findings{};
  size_t omitted = 0;  // This counts the findings beyond a policy's limit. None is worse than those that are kept.
  std::vector<Gap> gaps{};
  std::vector<FieldPath> reported_by_own_packs{};  // The generic checks leave these fields alone.
};

using PolicyFilter = std::function<bool(const ActivePolicy&)>;

Evaluation Evaluate(const Catalog& catalog, const GuardedKind& guarded, const Edit& edit, ClusterReader& cluster,
                    const PolicyFilter& wanted);

}  // namespace stateguard
