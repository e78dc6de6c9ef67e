#include "server/kube/volume_index.h"

#include "policies/values/text.h"
#include "server/runtime/log.h"
#include "server/runtime/sleep.h"

namespace stateguard {
namespace {

constexpr std::string_view kVolumes = "/api/v1/persistentvolumes";

// A connection that has died in silence is noticed after this long.
constexpr std::chrono::seconds kWatchTime(30);

}  // namespace

VolumeIndex::VolumeIndex(Cluster& cluster)
    : cluster_(&cluster), thread_([this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); SleepUntil(Clock::now() + std::chrono::seconds(10), stop)) {
          Follow(stop);
          const std::scoped_lock lock(mutex_);
          is_current_ = false;
          claim_of_volume_.clear();
          by_claim_.clear();
        }
      }) {}

std::optional<std::set<std::string>> VolumeIndex::Find(const std::vector<std::string>& claims) const {
  const std::scoped_lock lock(mutex_);
  if (!is_current_) return std::nullopt;
  std::set<std::string> volumes;
  for (const std::string& claim : claims) {
    for (auto it = by_claim_.lower_bound({claim, ""}); it != by_claim_.end() && it->first == claim; ++it)
      volumes.insert(it->second);
  }
  return volumes;
}

size_t VolumeIndex::size() const {
  const std::scoped_lock lock(mutex_);
  return by_claim_.size();
}

// The list is made once the watch is open, so an account without the right to watch lists nothing. Events that the list
// already shows are applied again after it, in their order, which ends in the same state.
void VolumeIndex::Follow(const std::stop_token& stop) {
  const ApiReply first =
      cluster_->client().Call({.path = Concat(kVolumes, "?limit=1")}, Clock::now() + std::chrono::seconds(2));
  std::string version(Text(At(first.body, "metadata", "resourceVersion")));
  bool is_listed = false;
  const auto on_event = [&](const Json& event) {
    if (!event.is_null()) return Apply(event, version);
    is_listed = is_listed || List();
    const std::scoped_lock lock(mutex_);
    return is_current_ = is_listed;
  };
  for (bool goes_on = !version.empty(); goes_on;) {
    const auto start = Clock::now();
    const std::string path =
        Concat(kVolumes, "?watch=true&allowWatchBookmarks=true&timeoutSeconds=", std::to_string(kWatchTime.count()),
               "&resourceVersion=", UrlEncoded(version));
    // A server that ends each watch at once must not be asked in a loop.
    goes_on = cluster_->client().Watch(path, start + kWatchTime + std::chrono::seconds(5), stop, on_event) &&
              Clock::now() - start > kWatchTime / 2;
  }
}

bool VolumeIndex::List() {
  const auto error = cluster_->Fetch({.type = VolumeType()}, Clock::now() + (kWatchTime / 2),
                                     [&](const Json& volume) { Note(volume, true); });
  if (error) LogError("the PVs were not indexed, so lookups list them", {{"error", *error}});
  return !error;
}

bool VolumeIndex::Apply(const Json& event, std::string& version) {
  const auto type = Text(At(event, "type"));
  if (type.empty() || type == "ERROR") return false;
  version = Text(At(event, "object", "metadata", "resourceVersion"));
  if (type != "BOOKMARK") Note(At(event, "object"), type != "DELETED");
  return true;
}

void VolumeIndex::Note(const Json& volume, bool exists) {
  const std::string name(NameOf(volume));
  const Json& claim = At(volume, "spec", "claimRef");
  const std::scoped_lock lock(mutex_);
  if (const auto old = claim_of_volume_.extract(name)) by_claim_.erase({old.mapped(), name});
  if (exists && claim.is_object())
    by_claim_.emplace(claim_of_volume_[name] = Concat(Text(At(claim, "namespace")), "/", Text(At(claim, "name"))),
                      name);
}

}  // namespace stateguard
