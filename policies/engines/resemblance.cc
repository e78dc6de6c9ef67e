#include "policies/engines/resemblance.h"

#include <set>

#include "policies/engines/database.h"
#include "policies/engines/image.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using WordSet = std::set<std::string>;

// These labels, without their prefix, say what an application is, and not which part of it.
constexpr std::array<std::string_view, 10> kIdentityLabels = {
    "name", "app", "instance", "release", "chart", "version", "managed-by", "heritage", "part-of", "k8s-app"};
constexpr std::array<std::string_view, 6> kPartLabels = {"component", "role", "shard", "zone", "rack", "pool"};
constexpr std::array<std::string_view, 7> kMainParts = {"primary", "master",   "main", "standalone",
                                                        "server",  "database", "db"};
constexpr std::array<std::string_view, 14> kOtherParts = {"read",    "replica",  "replicas", "slave",  "secondary",
                                                          "standby", "follower", "arbiter",  "hidden", "sentinel",
                                                          "canary",  "worker",   "cache",    "queue"};

bool Overlap(const WordSet& a, const WordSet& b) {
  return std::ranges::any_of(a, [&](const std::string& word) { return b.contains(word); });
}

std::string_view ShortKey(std::string_view key) { return key.substr(key.rfind('/') + 1); }

const Json& SelectorOf(const Json& object) {
  return ClaimType().Describes(object) ? Null() : At(object, "spec", "selector", "matchLabels");
}

std::string_view LabelOrSelector(const Json& object, std::string_view key) {
  return Label(object, key).empty() ? Text(At(SelectorOf(object), key)) : Label(object, key);
}

WordSet ReleasesOf(const Json& object) {
  const auto tracked = Annotation(object, "argocd.argoproj.io/tracking-id");
  WordSet names = {std::string(Annotation(object, "meta.helm.sh/release-name")),
                   std::string(tracked.substr(0, tracked.find(':')))};
  for (const char* key : {"app.kubernetes.io/instance", "release", "helm.toolkit.fluxcd.io/name"})
    names.emplace(LabelOrSelector(object, key));
  names.erase("");
  return names;
}

std::string_view ApplicationOf(const Json& object) {
  for (const char* key : {"app.kubernetes.io/name", "app", "k8s-app"}) {
    if (const auto name = LabelOrSelector(object, key); !name.empty()) return name;
  }
  return "";
}

// A label that only repeats the workload's name says nothing about its part.
std::map<std::string_view, std::string_view> PartsOf(const Json& object) {
  std::map<std::string_view, std::string_view> parts;
  for (const auto& [key, value] : Members(At(object, "metadata", "labels"))) {
    if (Contains(kPartLabels, ShortKey(key))) parts[ShortKey(key)] = Text(value);
  }
  for (const auto& [key, value] : Members(SelectorOf(object))) {
    if (!Contains(kIdentityLabels, ShortKey(key))) parts[ShortKey(key)] = Text(value);
  }
  std::erase_if(parts, [&](const auto& part) { return part.second == NameOf(object); });
  for (auto& [key, value] : parts) value = Contains(kMainParts, value) ? kMainParts.front() : value;
  return parts;
}

WordSet OtherPartsNamedBy(const Json& object) {
  std::string said(NameOf(object));
  for (const auto& [key, value] : PartsOf(object)) said += Concat("-", value);
  WordSet words;
  for (std::string& word : WordsOfName(said)) {
    if (Contains(kOtherParts, word)) words.insert(std::move(word));
  }
  return words;
}

// The names of shards or zones differ only in their digits or in a last letter, as "db-a" and "db-b" do.
bool AreNumberedAlike(std::string_view a, std::string_view b) {
  const auto stem = [](std::string_view name) {
    if (name.size() > 2 && name[name.size() - 2] == '-') name.remove_suffix(2);
    std::string text(name);
    std::erase_if(text, IsDigit);
    return Join(Split(text, '-'), "-");
  };
  return a != b && stem(a) == stem(b);
}

bool AreDifferentParts(const Json& old, const Json& fresh) {
  const auto old_parts = PartsOf(old);
  const auto differs = [&](const auto& part) {
    const auto found = old_parts.find(part.first);
    return found != old_parts.end() && found->second != part.second;
  };
  return std::ranges::any_of(PartsOf(fresh), differs) || OtherPartsNamedBy(old) != OtherPartsNamedBy(fresh) ||
         AreNumberedAlike(NameOf(old), NameOf(fresh));
}

// Returns the engines that the workload runs, and the engines that those are forks of.
WordSet EnginesRunBy(const EngineTable& table, const Json& workload) {
  WordSet names;
  for (const Database& database : DatabasesOf(table, workload)) {
    names.insert(database.engine->name);
    for (const Refusal& refusal : database.engine->refusals) {
      if (!refusal.of.empty() && !database.engine->cache) names.insert(refusal.of);
    }
  }
  return names;
}

WordSet ImagesOnClaims(const Json& workload) {
  WordSet names;
  for (const Json& container : Items(At(PodSpecOf(workload), "containers"))) {
    if (!ClaimMountsOf(workload, container).empty()) names.emplace(Image(Text(At(container, "image"))).name());
  }
  return names;
}

// An engine's name has several spellings that start alike, such as "mongo" and "mongodb".
bool NamesAnEngine(std::string_view application, const WordSet& engines) {
  constexpr size_t kLetters = 5;
  return std::ranges::any_of(
      engines, [&](std::string_view engine) { return application.starts_with(engine.substr(0, kLetters)); });
}

}  // namespace

bool AreOfOneRelease(const Json& one, const Json& other) { return Overlap(ReleasesOf(one), ReleasesOf(other)); }

Resemblance ResemblanceOf(const EngineTable& table, const Json& old, const Json& fresh) {
  const bool has_release = AreOfOneRelease(old, fresh);
  if ((!has_release && !(ReleasesOf(old).empty() && ReleasesOf(fresh).empty())) || AreDifferentParts(old, fresh))
    return Resemblance::kNone;
  const WordSet engines = EnginesRunBy(table, fresh);
  const bool is_claim = ClaimType().Describes(old);
  if (!is_claim && !Overlap(EnginesRunBy(table, old), engines) && !Overlap(ImagesOnClaims(old), ImagesOnClaims(fresh)))
    return Resemblance::kNone;
  const auto application = ApplicationOf(old);
  if (!application.empty() && application == ApplicationOf(fresh)) return Resemblance::kSame;
  if (!has_release) return Resemblance::kNone;
  if (NamesAnEngine(application, engines) && NamesAnEngine(ApplicationOf(fresh), engines) &&
      !AreNumberedAlike(application, ApplicationOf(fresh)))
    return Resemblance::kSameEngine;
  return is_claim ? Resemblance::kNone : Resemblance::kSameImage;
}

}  // namespace stateguard
