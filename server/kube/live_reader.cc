#include "server/kube/live_reader.h"

namespace stateguard {

Reading LiveReader::Read(const Query& query) {
  const auto [entry, is_new] =
      readings_.try_emplace({query.type, query.type.namespaced ? query.ns : "", query.name, query.labels});
  if (!is_new) return entry->second;
  std::vector<const Json*> found;
  const auto error = cluster_->Fetch(query, deadline_,
                                     [&](Json object) { found.push_back(&objects_.emplace_back(std::move(object))); });
  if (error) {
    ++failures_;
    return entry->second = {.status = Reading::Status::kUnavailable, .error = *error};
  }
  deadline_ = std::min(deadline_, Clock::now() + freshness_);
  return entry->second = Reading::Of(std::move(found));
}

}  // namespace stateguard
