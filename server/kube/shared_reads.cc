#include "server/kube/shared_reads.h"

#include "policies/values/text.h"
#include "policies/values/work_meter.h"

namespace stateguard {
namespace {

std::shared_ptr<const Fetched> Failure(std::string error) {
  return std::make_shared<const Fetched>(Fetched{.error = std::move(error)});
}

}  // namespace

QueryKey KeyOf(const Query& query) {
  return {query.type,
          query.type.namespaced ? query.ns : "",
          query.name,
          query.labels,
          query.filter ? query.filter->name : "",
          query.metadata_only,
          query.with_managed_fields,
          query.claims};
}

std::shared_ptr<const Fetched> Ask(Cluster& cluster, const Query& query, Deadline deadline) {
  Fetched answer;
  answer.error = cluster.Fetch(query, deadline, [&](Json object) { answer.objects.push_back(std::move(object)); });
  return std::make_shared<const Fetched>(std::move(answer));
}

std::shared_ptr<const Fetched> SharedReads::ReadByIndex(const Query& query, Deadline deadline) {
  const auto names = query.claims.empty() ? std::nullopt : volumes_.Find(query.claims);
  // Reading one PV by name costs about as much as ten in a list.
  if (!names || names->size() > std::max<size_t>(100, volumes_.size() / 10)) return nullptr;
  Fetched answer;
  Query one = query;
  for (const std::string& name : *names) {
    one.name = name;
    if (auto error = cluster_->Fetch(one, deadline, [&](Json object) { answer.objects.push_back(std::move(object)); }))
      return Failure(std::move(*error));
  }
  return std::make_shared<const Fetched>(std::move(answer));
}

// Filtered lists of the whole cluster differ from review to review, so they cannot be shared, and take turns instead.
std::shared_ptr<const Fetched> SharedReads::List(const Query& query, Deadline deadline) {
  const bool takes_turn = query.filter && query.ns.empty();
  if (takes_turn && !lists_of_cluster_.try_acquire_until(deadline)) return Failure("no answer in time");
  // Other reviews wait for this answer, so no exception may escape. The empty WorkMeter keeps this review's own timeout
  // from interrupting the list.
  std::shared_ptr<const Fetched> answer;
  try {
    const WorkMeter unlimited;
    answer = Ask(*cluster_, query, deadline);
  } catch (const std::exception& error) {
    answer = Failure(error.what());
  }
  if (takes_turn) lists_of_cluster_.release();
  return answer;
}

std::shared_ptr<const Fetched> SharedReads::Read(const Query& query, Clock::time_point arrival, Deadline deadline) {
  constexpr std::chrono::seconds kMaxAge(2);
  if (!IsGlob(query.name)) return Ask(*cluster_, query, deadline);
  if (auto answer = ReadByIndex(query, deadline)) return answer;
  const auto earliest = std::max(arrival, Clock::now() - kMaxAge);
  std::unique_lock lock(mutex_);
  std::erase_if(lists_, [](const auto& entry) {
    return !entry.second.is_running && entry.second.waiting == 0 && entry.second.answer.expired();
  });
  SharedList& list = lists_[KeyOf(query)];
  std::shared_ptr<const Fetched> answer;
  ++list.waiting;
  const bool is_in_time = answered_.wait_until(lock, deadline, [&] {
    if (list.started >= earliest) answer = list.answer.lock();
    return answer || !list.is_running;
  });
  if (--list.waiting == 0) list.held.reset();
  if (answer || !is_in_time) return answer ? answer : Failure("no answer in time");
  list.is_running = true;
  const auto started = Clock::now();
  lock.unlock();
  answer = List(query, deadline);
  lock.lock();
  list.is_running = false;
  // After a failure, the next review that still has time tries again.
  if (!answer->error) {
    list.started = started;
    list.answer = answer;
    list.held = list.waiting > 0 ? answer : nullptr;
  }
  answered_.notify_all();
  return answer;
}

}  // namespace stateguard
