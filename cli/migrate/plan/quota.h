#pragma once

#include <map>

#include "cli/migrate/plan/plan_client.h"

namespace stateguard {

// What a plan adds to the storage of its namespace. The API server checks a quota one PVC at a time, and would stop a
// plan half-way, so the total is checked first.
class StorageDemand {
 public:
  void Add(std::string_view storage_class, double bytes, int claims);
  // Throws InputError if a ResourceQuota has no room for it.
  void CheckQuotas(const PlanClient& client) const;

 private:
  std::map<std::string, double> added_;
};

}  // namespace stateguard
