#include "cli/migrate/plan/quota.h"

#include <cmath>

#include "policies/storage/claims.h"
#include "policies/values/error.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {

void StorageDemand::Add(std::string_view storage_class, double bytes, int claims) {
  for (const std::string& prefix : {std::string(), Concat(storage_class, ".storageclass.storage.k8s.io/")}) {
    added_[prefix + "requests.storage"] += bytes;
    added_[prefix + "persistentvolumeclaims"] += claims;
  }
  added_["count/persistentvolumeclaims"] += claims;
}

void StorageDemand::CheckQuotas(const PlanClient& client) const {
  if (added_.empty()) return;
  for (const Json& quota : client.List({.version = "v1", .kind = "ResourceQuota", .resource = "resourcequotas"})) {
    for (const auto& [key, needed] : added_) {
      const Json& hard = At(quota, "spec", "hard", key);
      const double left = std::max(AmountOf(hard) - AmountOf(At(quota, "status", "used", key)), 0.0);
      if (hard.is_null() || needed <= left) continue;
      const auto show = [is_size = key.ends_with("storage")](double amount) {
        return is_size ? FormatBytes(amount) : std::to_string(std::llround(amount));
      };
      throw InputError(
          Concat(KindAndName(quota), " has ", show(left), " left of ", key, ", and this needs ", show(needed)));
    }
  }
}

}  // namespace stateguard
