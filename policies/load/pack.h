#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "policies/engines/engine.h"
#include "policies/load/effective.h"
#include "policies/load/policy.h"

namespace stateguard {

// A kind that a pack guards.
struct Match {
  ResourceType type;
  std::vector<std::string> versions{};
  std::optional<FieldPath> scale{};
  // These two identify the kind's StatefulSets and PVCs if they have no ownerReference.
  std::string name_label{};
  std::map<std::string, std::string> labels{};
  bool upgrades = false;
};

// The policies of one operator.
struct Pack {
  std::string name;
  bool built_in = false;
  bool has_built_in_name = false;  // The pack is built in, or replaces one that is.
  std::string title;
  std::string description;
  std::vector<Match> matches;
  bool matches_unguarded = false;
  std::vector<Match> stateful_kinds;
  // The pack judges the edits of these fields, or knows them to be harmless.
  std::vector<FieldPath> described;
  std::vector<EffectiveStep> effective;
  std::shared_ptr<const EngineTable> engines;  // This is null if the pack describes no engine.
  Lookups lookups;
  std::vector<std::shared_ptr<const Scope>> volumes;
  std::vector<Policy> policies;
  std::vector<std::string> removed_ids;
  Conditions failed_when;
  bool never_held = false;
  Conditions hold_released_when;
  Uses uses;  // This is what the pack reads in addition to what its policies read.
};

using Packs = std::vector<std::shared_ptr<const Pack>>;

// Merges the engine tables of all the packs.
std::shared_ptr<const EngineTable> EnginesOf(const Packs& packs);

// Returns null if no pack has the policy.
const Policy* FindPolicy(const Packs& packs, std::string_view id);

// Reports whether a pack says that it once had this policy. Settings, overrides and cases may still name it.
bool WasRemoved(const Packs& packs, std::string_view id);

std::vector<std::string> PolicyIds(const Packs& packs);

const Keys& PackKeys();
const Keys& MatchKeys();
const Keys& MetadataKeys();
const Keys& RestartHoldKeys();

Match LoadMatch(const Config& config, bool may_be_secrets = false);
// `document` must already contain what it inherits. Throws InputError with the file, the line and the accepted choices.
Pack LoadPack(const Document& document);

}  // namespace stateguard
