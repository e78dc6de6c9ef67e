#include "cli/trash/disk_users.h"

#include "policies/values/text.h"

namespace stateguard {

std::string DiskUsers::OtherUserOf(const Json& volume) {
  if (Clock::now() > fresh_until_) {
    volumes_ = {};
    claim_by_volume_.clear();
    client_->ForEach(ClaimType(), [&](const Json& claim) {
      claim_by_volume_[std::string(Text(At(claim, "spec", "volumeName")))] = NamespacedNameOf(claim);
    });
    client_->ForEach(VolumeType(), [&](const Json& other) { volumes_.Add(other); });
    fresh_until_ = Clock::now() + std::chrono::seconds(2);
  }
  if (const auto others = volumes_.OthersOn(volume); !others.empty()) return "PV " + *others.begin();
  const auto claim = claim_by_volume_.find(NameOf(volume));
  return claim == claim_by_volume_.end() ? "" : "PVC " + claim->second;
}

}  // namespace stateguard
