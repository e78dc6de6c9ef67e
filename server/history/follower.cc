#include "server/history/follower.h"

#include "policies/history/follow_up.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"
#include "server/history/remember.h"
#include "server/kube/live_reader.h"
#include "server/runtime/log.h"

namespace stateguard {
namespace {

// One round holds at most this many Changes. The others wait for the next.
constexpr size_t kMaxChangesInRound = 2000;
constexpr size_t kMaxChangesOfObject = 100;
constexpr size_t kMaxChangesInNamespace = 2000;

std::string PlaceOfObject(const Json& change) { return Concat(NamespaceOf(change), "/", Label(change, kObjectLabel)); }

// Returns a Change that holds only its time, which is enough to order it.
Json MomentOf(const Json& change) {
  return {{"spec", {{"time", At(change, "spec", "time")}, {"microsecond", At(change, "spec", "microsecond")}}}};
}

// This lists all the Changes of the object, because a later one may have ended and lost the label of followed Changes.
bool HasLaterChange(const Storage& storage, const Json& change) {
  const Query query{.type = ChangeType(),
                    .ns = std::string(NamespaceOf(change)),
                    .labels = {{std::string(kObjectLabel), std::string(Label(change, kObjectLabel))}}};
  return std::ranges::any_of(storage.cluster->Read(query).objects, [&](const Json* other) {
    return IsLater(*other, change) && OutcomeOf(*other) != Outcome::kNotApplied &&
           !At(*other, "status", "before").is_null();
  });
}

}  // namespace

Follower::Follower(const Current<const Catalog>& catalog, Cluster& cluster, EventWriter& events, Metrics& metrics,
                   const Recorder& recorder)
    : cluster_(&cluster),
      events_(&events),
      metrics_(&metrics),
      recorder_(&recorder),
      thread_([this, &catalog](const std::stop_token& stop) {
        // Nothing can be due at the very start, when the server has more urgent calls to make.
        for (std::chrono::milliseconds pause(1000);;) {
          SleepUntil(Clock::now() + pause, stop);
          if (stop.stop_requested()) return;
          const auto current = catalog.Get();
          pause = std::chrono::seconds(10);
          try {
            if (const auto& settings = current->settings().history) pause = Round(*current, *settings, stop);
          } catch (const std::exception& error) {
            LogError("cannot follow the changes", {{"error", error.what()}});
            pause = std::chrono::minutes(1);
          }
        }
      }) {}

std::chrono::milliseconds Follower::Round(const Catalog& catalog, const HistorySettings& settings,
                                          const std::stop_token& stop) {
  std::vector<std::pair<Deadline, std::string>> due;
  std::map<std::string, Json> latest;
  std::map<std::string, size_t> failing;
  decltype(next_looks_) next_looks;
  const auto take = [&](const Json& change) {
    if (IsBad(OutcomeOf(change))) ++failing[std::string(NamespaceOf(change))];
    if (Json& known = latest[PlaceOfObject(change)]; known.is_null() || IsLater(change, known))
      known = MomentOf(change);
    const auto planned = next_looks_.find(UidOf(change));
    const Deadline time = next_looks[std::string(UidOf(change))] =
        planned == next_looks_.end() ? Deadline() : planned->second;
    if (time <= Clock::now() && due.size() < kMaxChangesInRound) due.emplace_back(time, Dump(change));
  };
  const Query followed{.type = ChangeType(), .labels = {{std::string(kFollowedLabel), "true"}}};
  if (const auto error = cluster_->Fetch(followed, NextCallOfHistory(), take)) throw std::runtime_error(*error);
  next_looks_ = std::move(next_looks);
  metrics_->SetFailingChanges(failing);
  std::ranges::sort(due);
  for (const auto& [time, text] : due) {
    if (stop.stop_requested()) return {};
    const Json change = ParseJson(text).value_or(Json());
    next_looks_[std::string(UidOf(change))] =
        Follow(catalog, change, IsLater(latest[PlaceOfObject(change)], change), stop);
  }
  if (Clock::now() >= next_prune_ || recorder_->written() > written_at_prune_ + (kMaxChangesInNamespace / 2))
    Prune(settings, stop);
  return std::clamp<std::chrono::milliseconds>(settings.follow_up_for / 120, std::chrono::milliseconds(500),
                                               std::chrono::seconds(15));
}

Deadline Follower::Follow(const Catalog& catalog, const Json& change, bool is_overtaken, const std::stop_token& stop) {
  LiveReader reader(*cluster_, NextCallOfHistory(), Until(NextCallOfHistory()));
  const Storage storage{&reader, &catalog.storage_facts(), Now()};
  FollowUp next = FollowUpOn(catalog, storage, change, is_overtaken);
  const auto changes_outcome = [&] { return next.status["outcome"] != At(change, "status", "outcome"); };
  const bool is_plain_success = next.status["outcome"] == "Healthy" && !IsBad(OutcomeOf(change));
  if (!is_overtaken && changes_outcome() && !is_plain_success && HasLaterChange(storage, change))
    next = FollowUpOn(catalog, storage, change, true);
  size_t writes = 0;
  if (next.is_final || !Same(next.status, At(change, "status"))) {
    ++writes;
    Json patch = {{"metadata", {{"resourceVersion", At(change, "metadata", "resourceVersion")}}},
                  {"status", next.status}};
    if (next.is_final) patch["metadata"]["labels"][std::string(kFollowedLabel)] = nullptr;
    const ApiReply reply = cluster_->Write(
        {"PATCH", ChangeType(), std::string(NamespaceOf(change)), std::string(NameOf(change)), std::move(patch)},
        NextCallOfHistory());
    if (reply.ok() && changes_outcome()) Report(reply.body);
    if (reply.ok() && OutcomeOf(reply.body) == Outcome::kHealthy && HasClaims(*next.object) &&
        !IsCustomGroup(ApiGroupOf(*next.object))) {
      const auto claims = DataClaimsOf(storage, NamespaceOf(change), *next.object).objects;
      writes += RememberLastRun(*cluster_, catalog, storage, *next.object, claims);
    }
  }
  pace_.Spend(reader.reads() + writes, stop);
  return Clock::now() + next.look_again_in;
}

void Follower::Report(const Json& change) {
  Json object = At(change, "spec", "object");
  object["namespace"] = NamespaceOf(change);
  const Outcome outcome = OutcomeOf(change);
  const Json fields = {{"change", NameOf(change)},
                       {"namespace", NamespaceOf(change)},
                       {"kind", At(object, "kind")},
                       {"name", At(object, "name")},
                       {"user", At(change, "spec", "user")},
                       {"outcome", NameOf(outcome)},
                       {"evidence", At(change, "status", "message")}};
  if (IsBad(outcome)) {
    LogError("edit failed", fields);
    metrics_->CountFailedChange(NameOf(outcome));
    events_->Post({std::move(object), "EditFailed", DescribeFailure(change)});
  } else if (!At(change, "status", "failed").is_null()) {
    LogInfo("edit no longer fails", fields);
  }
}

void Follower::Prune(const HistorySettings& settings, const std::stop_token& stop) {
  next_prune_ = Clock::now() + std::min<std::chrono::seconds>(std::chrono::hours(1), settings.keep_for);
  written_at_prune_ = recorder_->written();
  struct Entry {
    Time time;
    std::string name;
    std::string object;
  };
  // The list is sorted by namespace, so only one namespace is held at a time.
  std::string ns;
  std::vector<Entry> entries;
  std::vector<std::pair<std::string, std::string>> doomed;
  const auto finish_namespace = [&] {
    std::ranges::sort(entries, std::greater(), &Entry::time);
    std::map<std::string_view, size_t> counts;
    size_t kept = 0;
    for (const Entry& entry : entries) {
      const bool stays = Now() - entry.time <= settings.keep_for && ++counts[entry.object] <= kMaxChangesOfObject &&
                         ++kept <= kMaxChangesInNamespace;
      if (!stays && doomed.size() < kMaxChangesInRound) doomed.emplace_back(ns, entry.name);
    }
    entries.clear();
  };
  const auto take = [&](const Json& change) {
    if (NamespaceOf(change) != ns) finish_namespace();
    ns = NamespaceOf(change);
    entries.push_back({TimeOfChange(change), std::string(NameOf(change)), std::string(Label(change, kObjectLabel))});
  };
  if (const auto error = cluster_->Fetch({.type = ChangeType()}, Clock::now() + std::chrono::seconds(25), take))
    throw std::runtime_error(*error);
  finish_namespace();
  if (doomed.size() == kMaxChangesInRound) next_prune_ = Clock::now();
  for (const auto& [place, name] : doomed) {
    if (stop.stop_requested()) return;
    cluster_->Write({"DELETE", ChangeType(), place, name}, NextCallOfHistory());
    pace_.Spend(1, stop);
  }
}

}  // namespace stateguard
