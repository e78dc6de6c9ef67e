#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "policies/load/reads.h"
#include "policies/load/settings.h"

namespace stateguard {

// A pack, and its `match` entry for one kind.
struct PackMatch {
  const Pack* pack;
  const Match* match;
};

// A policy that the settings leave switched on, with the action that it has under those settings.
struct ActivePolicy {
  const Policy* policy;
  const Pack* pack;
  Verdict action;
  bool too_new;                  // The policy is newer than the setting policiesAsOf.
  bool action_is_set = false;    // The settings have chosen the action.
  bool beyond_its_pack = false;  // Its pack does not match the kind, but its rule judges every kind.
};

// Returns the policy's action under the settings, or nothing if they switch the policy off.
std::optional<Verdict> ActionUnder(const Settings& settings, const Policy& policy);
// Reports whether the setting policiesAsOf stops what `release` added to the policy from denying. An empty `release` is
// never held back.
bool IsHeldBack(const Settings& settings, const Policy& policy, std::string_view release);

// Everything that applies to one kind.
struct GuardedKind {
  Match match{};                           // This combines the versions and the scale field of all the kind's packs.
  std::vector<PackMatch> packs{};          // These packs name the kind in their `match`.
  std::vector<std::string> name_labels{};  // These are those packs' name labels for this kind, under any API group.
  std::vector<FieldPath> described{};      // Those packs cover these fields.
  std::vector<ActivePolicy> policies{};
  bool goes_to_trash = false;
  // Its packs judge nothing but its delete, so the webhook gets another write only if it has an override or a label.
  bool only_deletes = false;
  // The reads are worked out at the first review, since a cluster has few of the kinds.
  struct LazyReads {
    std::once_flag once;
    std::unique_ptr<const Reads> reads;
  };
  std::unique_ptr<std::array<LazyReads, 2>> lazy_reads = std::make_unique<std::array<LazyReads, 2>>();

  [[nodiscard]] const Reads& reads(bool of_operators) const;
  // Compares the group and the kind, and ignores the version.
  [[nodiscard]] bool Is(const ResourceType& type) const {
    return match.type.group == type.group && match.type.kind == type.kind;
  }
  [[nodiscard]] bool Judges(Operation operation) const;
};

// The packs under one set of settings, indexed by kind. It never changes, so threads share it, and a reload makes a new
// one.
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
  // Returns the generic checks, which apply to a custom resource that no pack names.
  [[nodiscard]] const GuardedKind& generic_checks() const { return generic_checks_; }

  // Both return null for a kind that is not guarded. KindOf treats a delete of any kind as guarded, since the object
  // may be protected.
  [[nodiscard]] const GuardedKind* Listed(std::string_view group, std::string_view kind) const;
  [[nodiscard]] const GuardedKind* KindOf(const Edit& edit) const;

 private:
  GuardedKind& AddKind(const Match& match);
  void AddPolicies(const Pack& pack, GuardedKind& kind, bool beside_its_packs = false) const;
  void AddMatches(const Pack& pack);
  // Records how the delete of a kind is judged, once the kind has all its policies.
  void NoteDeletes(GuardedKind& kind);
  void AddPoliciesForAnyKind(GuardedKind& kind) const;

  Packs packs_;
  Settings settings_;
  std::shared_ptr<const EngineTable> engines_;
  StorageFacts storage_facts_;
  Kinds kinds_;
  GuardedKind generic_checks_;
  GuardedKind any_kind_;
  bool guards_any_custom_resource_;
};

}  // namespace stateguard
