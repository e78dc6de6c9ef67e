#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "policies/document/config.h"
#include "policies/document/field_path.h"
#include "policies/model/cluster_reader.h"

namespace stateguard {

// Where the entries of a scope are, from the root of the object.
using Places = std::shared_ptr<const std::vector<FieldPath>>;

// A path as a pack wrote it.
struct PathUse {
  FieldPath path;
  Places places{};  // Null for the object itself.
  int line = 0;     // In its pack. Zero for a path that a plugin reads by itself.

  // From the root, once for each place.
  [[nodiscard]] std::vector<FieldPath> Spellings() const;
};

// What a part of a pack reads. From this follow the fields that a review is parsed for, the permissions in
// the chart, and the report of paths that no case matches.
struct Uses {
  std::vector<PathUse> paths;
  std::set<ResourceType> types;
  std::set<std::string> engines{};

  void Add(const Uses& other);
};

// What a pack has named under `conditions`. Each is read anew where it is used, so its paths start there.
using NamedConditions = std::map<std::string, Config, std::less<>>;

// Reads the paths and names of one scope while a pack loads, and records them.
class Binder {
 public:
  Binder(Uses& uses, const NamedConditions& conditions) : uses_(&uses), conditions_(&conditions) {}

  // For the entries at `places`, which are spelled from the root.
  [[nodiscard]] Binder At(std::vector<FieldPath> places) const;
  // The same for items inside this binder's entry, which OuterPath then leads back to. The items of a lookup are at no
  // place of the object.
  [[nodiscard]] Binder Inside(std::vector<FieldPath> places) const;
  // `path` from the root, once for each place.
  [[nodiscard]] std::vector<FieldPath> Spell(const FieldPath& path) const;

  FieldPath Path(const Config& config);
  FieldPath OuterPath(const Config& config);
  std::vector<FieldPath> Paths(const Config& config);
  void Record(const FieldPath& path, int line);
  // For what a plugin reads without being told to.
  FieldPath Reads(std::string_view path);
  void Reads(const ResourceType& type) { uses_->types.insert(type); }

  void NamesEngine(std::string name) { uses_->engines.insert(std::move(name)); }
  // For a rule that asks policies/engines for the databases of a workload, and how it is doing.
  void ReadsDatabases();
  // For a rule that asks policies/storage what goes with an object, what mounts a PVC, or who protects it.
  void ReadsStorage();
  // For a rule that can report whatever the edit changes, so that no update may be skipped unread.
  void ReadsEverything() { uses_->paths.push_back({FieldPath()}); }

  [[nodiscard]] Config NamedCondition(const Config& name) const;

  void DeclareLookup(std::string name) { lookups_.insert(std::move(name)); }
  [[nodiscard]] bool HasLookup(const std::string& name) const { return lookups_.contains(name); }
  [[nodiscard]] std::string LookupName(const Config& config) const;

 private:
  Uses* uses_;
  const NamedConditions* conditions_;
  Places places_;
  std::optional<Places> outer_places_;
  std::set<std::string> lookups_;
};

}  // namespace stateguard
