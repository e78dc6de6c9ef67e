#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "policies/core/projection.h"
#include "policies/engine/settings.h"

namespace stateguard {

// A policy that the settings leave switched on, with its action under them.
struct ActivePolicy {
  const Policy* policy;
  const Pack* pack;
  Verdict action;
};

// All that applies to one kind.
struct Target {
  Match match{};
  const Pack* pack = nullptr;            // The first that matches it.
  std::vector<ActivePolicy> policies{};  // Those of one pack stand together.
  // What to read of a review, and the part of it that an update has to change to matter.
  struct Reads {
    Projection all{};
    Projection guarded{};
  };
  Reads of_people{};
  Reads of_operators{};  // With the pod template, for the restart hold.
  Projection scan_projection{};

  [[nodiscard]] bool Judges(Operation operation) const;
};

// The packs under some settings, indexed by kind. It never changes, so threads share it, and a reload makes
// a new one.
class Catalog {
 public:
  using Targets = std::map<std::pair<std::string, std::string>, Target>;

  // With `guards_any_custom_resource`, the generic pack needs no list of resources.
  Catalog(std::vector<Pack> packs, Settings settings, bool guards_any_custom_resource = false);
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  [[nodiscard]] const std::vector<Pack>& packs() const { return packs_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Targets& targets() const { return targets_; }

  // Each is null for what is not guarded.
  [[nodiscard]] const Target* Listed(std::string_view group, std::string_view kind) const;
  [[nodiscard]] const Target* TargetOf(const Edit& edit) const;
  [[nodiscard]] const Policy* FindPolicy(std::string_view id) const;

 private:
  void AddPolicies(const Pack& pack, Target& target) const;

  std::vector<Pack> packs_;
  Settings settings_;
  Targets targets_;
  std::optional<Target> any_custom_resource_;
};

// Where a catalog comes from: `--config` and `--policies`.
struct CatalogSources {
  std::filesystem::path config{};
  std::vector<std::filesystem::path> policies{};
  bool guards_any_custom_resource = false;
};

// Throws InputError.
std::shared_ptr<const Catalog> LoadCatalog(const CatalogSources& sources);

bool IsCustomGroup(std::string_view group);

}  // namespace stateguard
