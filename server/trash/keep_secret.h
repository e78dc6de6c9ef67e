#pragma once

#include <string>

#include "policies/load/catalog.h"
#include "server/kube/cluster.h"

namespace stateguard {

// The result of putting the earlier version of a Secret into the trash.
struct SecretOutcome {
  bool kept = false;
  std::string error{};  // This is set if the trash should have kept it, and could not.
};

// Copies the stored Secret into `own_namespace` if `edit` takes away a value that stored data may depend on. It does
// not throw, and returns by the deadline.
SecretOutcome KeepSecret(Cluster& cluster, const Catalog& catalog, const Edit& edit, const std::string& own_namespace,
                         Deadline deadline);

}  // namespace stateguard
