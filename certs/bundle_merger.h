#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace stateguard {

// Decides what one replica publishes. While a rollout changes where the certificates come from, the old and the new
// replicas serve under different CAs, so each leaves the other's in place for a while.
class BundleMerger {
 public:
  static constexpr std::chrono::minutes kGrace{10};

  // Returns the CAs of `own`, and those of `published` that this replica first saw there within kGrace. A CA that this
  // replica once had and has dropped is removed at once, since it may have leaked.
  std::string Merge(std::string_view own, std::string_view published, std::chrono::sys_seconds now);

 private:
  std::set<std::string> ever_own_;
  std::map<std::string, std::chrono::sys_seconds> foreign_since_;
};

}  // namespace stateguard
