#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "policies/load/reads.h"
#include "policies/load/settings.h"

namespace stateguard {

// A pack, and what it says of one kind.
struct PackMatch {
  const Pack* pack;
  const Match* match;
};

// A policy that the settings leave switched on, with its action under them.
struct ActivePolicy {
  const Policy* policy;
  const Pack* pack;
  Verdict action;
  bool too_new;                  // For the setting policiesAsOf.
  bool action_is_set = false;    // The settings have chosen the action.
  bool beyond_its_pack = false;  // Its pack does not match the kind, but its rule judges any.
};

// Empty for a policy that the settings switch off.
std::optional<Verdict> ActionUnder(const Settings& settings, const Policy& policy);
// Whether the setting policiesAsOf keeps what `release` added to that policy from denying. It may be empty.
bool IsHeldBack(const Settings& settings, const Policy& policy, std::string_view release);

// All that applies to one kind.
struct GuardedKind {
  Match match{};                           // With the versions and the scale field of all its packs.
  std::vector<PackMatch> packs{};          // Those that name it.
  std::vector<std::string> name_labels{};  // Of those packs, for this kind under any API group.
  std::vector<FieldPath> described{};      // The fields of which those packs speak.
  std::vector<ActivePolicy> policies{};
  bool goes_to_trash = false;
  // Worked out at the first review, since a cluster has few of the kinds.
  struct LazyReads {
    std::once_flag once;
    std::unique_ptr<const Reads> reads;
  };
  std::unique_ptr<std::array<LazyReads, 2>> lazy_reads = std::make_unique<std::array<LazyReads, 2>>();

  [[nodiscard]] const Reads& reads(bool of_operators) const;
  // In any version.
  [[nodiscard]] bool Is(const ResourceType& type) const {
    return match.type.group == type.group && match.type.kind == type.kind;
  }
  [[nodiscard]] bool Judges(Operation operation) const;
};

// The packs under some settings, indexed by kind. It never changes, so threads share it, and a reload makes
// a new one.
class Catalog {
 public:
  using Kinds = std::map<std::pair<std::string, std::string>, GuardedKind>;

  // With `guards_any_custom_resource`, the generic pack needs no list of resources.
  Catalog(Packs packs, Settings settings, bool guards_any_custom_resource = false);

  [[nodiscard]] const Packs& packs() const { return packs_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Kinds& kinds() const { return kinds_; }
  [[nodiscard]] const StorageFacts& storage_facts() const { return storage_facts_; }
  [[nodiscard]] const EngineTable& engines() const { return *engines_; }
  // What applies to a custom resource that no pack names.
  [[nodiscard]] const GuardedKind& by_shape() const { return by_shape_; }

  // Each is null for what is not guarded. The delete of any kind is, since the object may be protected.
  [[nodiscard]] const GuardedKind* Listed(std::string_view group, std::string_view kind) const;
  [[nodiscard]] const GuardedKind* KindOf(const Edit& edit) const;

 private:
  GuardedKind& AddKind(const Match& match);
  void AddPolicies(const Pack& pack, GuardedKind& kind, bool beside_its_packs = false) const;
  void AddMatches(const Pack& pack);
  void AddPoliciesForAnyKind(GuardedKind& kind) const;

  Packs packs_;
  Settings settings_;
  std::shared_ptr<const EngineTable> engines_;
  StorageFacts storage_facts_;
  Kinds kinds_;
  GuardedKind by_shape_;
  GuardedKind any_kind_;
  bool guards_any_custom_resource_;
};

}  // namespace stateguard
