#include <cctype>

#include "policies/history/troubles.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool SpeaksOfFailure(std::string_view word) {
  const std::string lower = Lower(word);
  return MentionsAny(lower,
                     {"error", "fail", "invalid", "exception", "stalled", "blocked", "unrecoverable", "rejected"}) &&
         !MentionsAny(lower, {"failover", "failuredomain", "noerror", "no error", "nofail", "unblocked", "backup"});
}

// The last word decides what a condition's type means, so FailureDetectorReady is good news and ReconcileError is not.
bool IsTypeOfFailure(std::string_view type) {
  const auto ends_with = [&](const char* word) { return type.ends_with(word); };
  return SpeaksOfFailure(type) && !type.starts_with("Not") &&
         std::ranges::none_of(std::array{"Ready", "Available", "Healthy", "Valid", "Succeeded", "Reconciled",
                                         "Configured", "Enabled", "Resolved"},
                              ends_with);
}

// A reason or a phase is a word or two. Anything longer is a message, and is not repeated.
std::string Quoted(std::string_view word) {
  constexpr size_t kMaxBytes = 48;
  const bool is_word = word.size() <= kMaxBytes && std::ranges::all_of(word, [](char c) {
                         return c == ' ' || std::isalpha(static_cast<unsigned char>(c)) != 0;
                       });
  return is_word ? std::string(word) : "an error";
}

std::string HowToRead(const Json& object) {
  const std::string target = Concat(Lower(Text(At(object, "kind"))), ".", ApiGroupOf(object), "/", NameOf(object));
  return Concat("; see ", AsCode(Kubectl(NamespaceOf(object), {"describe", target})), ".");
}

std::optional<std::string> FailureInCondition(const Json& condition) {
  const auto type = Text(At(condition, "type"));
  const auto reason = Text(At(condition, "reason"));
  const bool is_bad_news = IsTypeOfFailure(type) || type == "NotReady" || type == "Degraded";
  const bool is_verdict = MentionsAny(Lower(type), {"valid", "reconciled", "synced", "applied"}) && !is_bad_news;
  const bool has_failed = is_bad_news
                              ? At(condition, "status") == "True" && (IsTypeOfFailure(type) || SpeaksOfFailure(reason))
                              : At(condition, "status") == "False" &&
                                    (type == "Valid" || ((is_verdict || type == "Ready") && SpeaksOfFailure(reason)));
  if (!has_failed) return std::nullopt;
  return Concat("the condition ", Quoted(type), "=", Quoted(Text(At(condition, "status"))),
                reason.empty() ? "" : Concat(" (", Quoted(reason), ")"));
}

// Operators that are built on kopf keep the state of each handler in an annotation or in the status.
void AddHandlers(const Json& object, Troubles& troubles) {
  std::map<std::string, Json> handlers(Members(At(object, "status", "kopf", "progress")).begin(),
                                       Members(At(object, "status", "kopf", "progress")).end());
  for (const auto& [key, value] : Members(At(object, "metadata", "annotations"))) {
    if (Text(value).starts_with(R"({"started")"))
      handlers[key.substr(key.rfind('/') + 1)] = ParseJson(Text(value)).value_or(Json());
  }
  for (const auto& [name, state] : handlers) {
    const bool has_failed = At(state, "failure") == true;
    if (At(state, "success") == true || (!has_failed && Integer(At(state, "retries")).value_or(0) < 2)) continue;
    troubles.push_back({Outcome::kStuck, has_failed ? Trouble::Wait::kBriefly : Trouble::Wait::kLong,
                        Concat("The operator's step ", OneLine(name, 80),
                               has_failed ? " has failed" : " keeps being tried again", HowToRead(object)),
                        "handler " + name});
  }
}

// kopf forgets a handler as soon as it has failed for good, and only this Event is left of that.
bool GivesUp(const Json& event) {
  return At(event, "type") == "Error" && MatchesGlob("Handler * failed permanently*", Text(At(event, "message")));
}

bool FailsByPack(const Catalog& catalog, const Json& object) {
  const GuardedKind* guarded = catalog.Listed(ApiGroupOf(object), Text(At(object, "kind")));
  if (guarded == nullptr) return false;
  const Edit edit;
  NoCluster none;
  const Pair root{.old_value = &object, .new_value = &object};
  const Context context{.edit = &edit, .cluster = &none, .root = &root, .entry = &root};
  return std::ranges::any_of(guarded->packs, [&](const PackMatch& from) {
    return AnyHolds(from.pack->failed_when, context, false) == Truth::kTrue;
  });
}

}  // namespace

Troubles TroublesInStatus(const Catalog& catalog, const Json& object) {
  Troubles troubles;
  if (!IsCustomGroup(ApiGroupOf(object))) return troubles;
  const auto report = [&](const std::string& what) {
    troubles.push_back(
        {Outcome::kStuck, Trouble::Wait::kAWhile, Concat("The operator reports ", what, HowToRead(object)), what});
  };
  const Json& status = At(object, "status");
  for (const Json& condition : Items(At(status, "conditions"))) {
    if (const auto failure = FailureInCondition(condition)) report(*failure);
  }
  for (const auto& [key, value] : Members(status)) {
    const std::string name = Lower(key);
    const bool is_phase = name.ends_with("phase") || name.ends_with("state") || name.ends_with("status");
    if (is_phase && SpeaksOfFailure(Text(value))) report(Concat(Quoted(Text(value)), " in status.", Quoted(key)));
    if ((name == "error" || name == "lasterror") && !Text(value).empty() && value != "None")
      report("an error in status." + key);
  }
  if (FailsByPack(catalog, object)) report("that it has failed");
  AddHandlers(object, troubles);
  const auto seen = Integer(At(status, "observedGeneration"));
  if (seen && seen < Integer(At(object, "metadata", "generation")))
    troubles.push_back({Outcome::kStuck, Trouble::Wait::kLong,
                        Concat("The operator has not seen or finished the edit: status.observedGeneration stays at ",
                               std::to_string(*seen), "."),
                        "unseen"});
  return troubles;
}

Troubles TroublesInEvents(const Storage& storage, const Json& object, Time since, std::chrono::seconds recent) {
  constexpr int64_t kRepeatsOfALoop = 3;
  const auto is_about_it = [&](const Json& event) {
    return (At(event, "type") == "Warning" || GivesUp(event)) &&
           Text(At(event, "involvedObject", "uid")) == UidOf(object) &&
           At(event, "source", "component") != "stateguard";
  };
  const auto time_of = [](const Json& event, std::initializer_list<const Json*> stamps) {
    const auto* stamp = std::ranges::find_if(stamps, [](const Json* each) { return each->is_string(); });
    return ParseTime(Text(stamp == stamps.end() ? At(event, "metadata", "creationTimestamp") : **stamp))
        .value_or(Time());
  };
  struct Series {
    int64_t count = 0;
    Time first = Time::max();
    Time last{};
  };
  std::map<std::string_view, Series> by_reason;
  const Query query{.type = EventType(),
                    .ns = std::string(NamespaceOf(object)),
                    .filter = {{"warnings", is_about_it}},
                    .may_fail = true};
  for (const Json* event : storage.cluster->Read(query).objects) {
    if (GivesUp(*event)) {
      if (time_of(*event, {&At(*event, "firstTimestamp")}) < since) continue;
      return {{Outcome::kStuck, Trouble::Wait::kAWhile,
               Concat("The operator has given up on the edit", HowToRead(object))}};
    }
    Series& series = by_reason[Text(At(*event, "reason"))];
    series.count += std::clamp<int64_t>(
        Integer(At(*event, "count")).value_or(Integer(At(*event, "series", "count")).value_or(1)), 1, 1000);
    series.first = std::min(series.first, time_of(*event, {&At(*event, "firstTimestamp")}));
    series.last = std::max(series.last,
                           time_of(*event, {&At(*event, "series", "lastObservedTime"), &At(*event, "lastTimestamp")}));
  }
  Troubles troubles;
  for (const auto& [reason, series] : by_reason) {
    if (series.count < kRepeatsOfALoop || series.first < since || storage.now - series.last > recent) continue;
    troubles.push_back({Outcome::kStuck, Trouble::Wait::kLong,
                        Concat("The operator keeps sending the warning ", Quoted(reason), HowToRead(object))});
  }
  return troubles;
}

}  // namespace stateguard
