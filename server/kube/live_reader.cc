#include "server/kube/live_reader.h"

#include <future>

#include "policies/values/text.h"

namespace stateguard {
namespace {

bool NamesClaimsByOrdinal(const Query& query) {
  return query.type == ClaimType() && !query.ns.empty() && Contains(query.name, '#') && !query.metadata_only;
}

}  // namespace

bool LiveReader::MayHaveGroup(const std::string& group) {
  if (!groups_) groups_ = cluster_->client().Call({.path = "/apis"}, deadline_);
  const auto is_it = [&](const Json& each) { return At(each, "name") == group; };
  return group.empty() || !groups_->ok() || std::ranges::any_of(Items(At(groups_->body, "groups")), is_it);
}

Reading LiveReader::Read(const Query& query) {
  if (query.is_one_of_many_kinds && !MayHaveGroup(query.type.group)) return {};
  if (query.name == "*") return Fetch(query);
  Query list = query;
  list.name = "*";
  const auto known = readings_.find(KeyOf(list));
  if (!IsGlob(query.name) && (known == readings_.end() || known->second.unavailable())) return Fetch(query);
  if (known == readings_.end() && NamesClaimsByOrdinal(query)) {
    if (auto reading = FetchFewMatches(query)) return *reading;
  }
  Reading reading = Fetch(list);
  if (reading.unavailable()) return reading;
  std::erase_if(reading.objects, [&](const Json* object) { return !MatchesGlob(query.name, NameOf(*object)); });
  return Reading::Of(std::move(reading.objects));
}

// Only a list proves which PVCs exist, since their ordinals may have gaps. A metadata-only list is smaller, and all the
// pools of a database share it.
std::optional<Reading> LiveReader::FetchFewMatches(const Query& query) {
  constexpr size_t kMostByName = 8;  // The client keeps this many connections.
  Query names = query;
  names.name = "*";
  names.filter.reset();
  names.metadata_only = true;
  const Reading& all = Fetch(names);
  if (all.unavailable()) return all;
  std::vector<Query> matches;
  for (const Json* object : all.objects) {
    if (!MatchesGlob(query.name, NameOf(*object))) continue;
    if (matches.size() == kMostByName) return std::nullopt;
    matches.emplace_back(query).name = NameOf(*object);
  }
  FetchSideBySide(matches);
  std::vector<const Json*> found;
  for (const Query& match : matches) {
    const Reading& reading = Fetch(match);
    if (reading.unavailable()) return reading;
    found.insert(found.end(), reading.objects.begin(), reading.objects.end());
  }
  return Reading::Of(std::move(found));
}

std::shared_ptr<const Fetched> LiveReader::AnswerTo(const Query& query) const {
  return shared_ == nullptr ? Ask(*cluster_, query, deadline_) : shared_->Read(query, arrival_, deadline_);
}

void LiveReader::FetchSideBySide(const std::vector<Query>& queries) {
  std::vector<std::pair<const Query*, std::future<std::shared_ptr<const Fetched>>>> asked;
  for (const Query& query : queries) {
    if (!readings_.contains(KeyOf(query)))
      asked.emplace_back(&query, std::async([this, &query] { return AnswerTo(query); }));
  }
  for (auto& [query, answer] : asked) answer.wait();
  for (auto& [query, answer] : asked) Keep(*query, answer.get());
}

const Reading& LiveReader::Fetch(const Query& query) {
  const auto known = readings_.find(KeyOf(query));
  return known == readings_.end() ? Keep(query, AnswerTo(query)) : known->second;
}

const Reading& LiveReader::Keep(const Query& query, std::shared_ptr<const Fetched> answer) {
  Reading& reading = readings_[KeyOf(query)];
  if (answer->error) {
    if (!query.may_fail) ++failures_;
    return reading = {.status = Reading::Status::kUnavailable, .error = *answer->error};
  }
  deadline_ = std::min(deadline_, Clock::now() + freshness_);
  std::vector<const Json*> found;
  found.reserve(answer->objects.size());
  for (const Json& object : answer->objects) found.push_back(&object);
  answers_.push_back(std::move(answer));
  return reading = Reading::Of(std::move(found));
}

}  // namespace stateguard
