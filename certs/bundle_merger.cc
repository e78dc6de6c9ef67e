#include "certs/bundle_merger.h"

#include "certs/inspect.h"

namespace stateguard {

std::string BundleMerger::Merge(std::string_view own, std::string_view published, std::chrono::sys_seconds now) {
  std::string bundle;
  for (const std::string& ca : SplitBundle(own)) {
    ever_own_.insert(ca);
    bundle += ca;
  }
  std::map<std::string, std::chrono::sys_seconds> foreign;
  for (const std::string& ca : SplitBundle(published)) {
    if (!ever_own_.contains(ca) && ExpiryOf(ca) > now) foreign[ca] = foreign_since_.try_emplace(ca, now).first->second;
  }
  // A CA that is no longer published is forgotten, so that a replica which still needs it can put it back.
  foreign_since_ = std::move(foreign);
  for (const auto& [ca, since] : foreign_since_) {
    if (now - since < kGrace) bundle += ca;
  }
  return bundle;
}

}  // namespace stateguard
