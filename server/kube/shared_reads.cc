#include "server/kube/shared_reads.h"

#include "policies/values/text.h"
#include "policies/values/work_meter.h"

namespace stateguard {
namespace {

std::shared_ptr<const Answer> Failure(std::string error) {
  return std::make_shared<const Answer>(Answer{.error = std::move(error)});
}

}  // namespace

QueryKey KeyOf(const Query& query) {
  return {query.type,
          query.type.namespaced ? query.ns : "",
          query.name,
          query.labels,
          query.filter ? query.filter->name : "",
          query.metadata_only,
          query.with_managed_fields};
}

std::shared_ptr<const Answer> Ask(Cluster& cluster, const Query& query, Deadline deadline) {
  Answer answer;
  answer.error = cluster.Fetch(query, deadline, [&](Json object) { answer.objects.push_back(std::move(object)); });
  return std::make_shared<const Answer>(std::move(answer));
}

std::shared_ptr<const Answer> SharedReads::ReadByIndex(const Query& query, Deadline deadline) {
  const auto names = volumes_.Find(query.claims);
  constexpr size_t kMostByName = 100;
  if (query.claims.empty() || !names || names->size() > kMostByName) return nullptr;
  Answer answer;
  Query one = query;
  for (const std::string& name : *names) {
    one.name = name;
    if (auto error = cluster_->Fetch(one, deadline, [&](Json object) { answer.objects.push_back(std::move(object)); }))
      return Failure(std::move(*error));
  }
  return std::make_shared<const Answer>(std::move(answer));
}

// Filtered lists of the whole cluster differ from review to review, so they cannot be shared, and take turns instead.
std::shared_ptr<const Answer> SharedReads::List(const Query& query, Deadline deadline) {
  const bool takes_turn = query.filter && query.ns.empty();
  if (takes_turn && !lists_of_cluster_.try_acquire_until(deadline)) return Failure("no answer in time");
  // The other reviews wait for this answer, so no exception may leave, not even that of this review's own deadline.
  std::shared_ptr<const Answer> answer;
  try {
    const WorkMeter unlimited;
    answer = Ask(*cluster_, query, deadline);
  } catch (const std::exception& error) {
    answer = Failure(error.what());
  }
  if (takes_turn) lists_of_cluster_.release();
  return answer;
}

std::shared_ptr<const Answer> SharedReads::Read(const Query& query, Deadline deadline) {
  if (!IsGlob(query.name)) return Ask(*cluster_, query, deadline);
  if (auto answer = ReadByIndex(query, deadline)) return answer;
  const QueryKey key = KeyOf(query);
  std::unique_lock lock(mutex_);
  auto& waiting = lists_[key].next;
  if (!waiting) waiting = std::make_shared<Round>();
  const std::shared_ptr<Round> round = waiting;
  const auto may_start = [&] {
    const auto found = lists_.find(key);
    return found != lists_.end() && !found->second.running && found->second.next == round;
  };
  if (!answered_.wait_until(lock, deadline, [&] { return round->answer || may_start(); })) {
    // The last one to give up removes the round, which nobody would start any more.
    const auto found = lists_.find(key);
    if (found != lists_.end() && found->second.next == round && round.use_count() == 2) found->second.next.reset();
    return Failure("no answer in time");
  }
  if (round->answer) return round->answer;
  lists_[key] = {.running = round, .next = nullptr};
  lock.unlock();
  auto answer = List(query, deadline);
  lock.lock();
  round->answer = answer;
  lists_[key].running.reset();
  if (!lists_[key].next) lists_.erase(key);
  answered_.notify_all();
  return answer;
}

}  // namespace stateguard
