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

// The paths of a scope's entries, from the root of the object.
using Places = std::shared_ptr<const std::vector<FieldPath>>;

// A path as a pack wrote it.
struct PathUse {
  FieldPath path;
  Places places{};  // This is null if the path starts at the object itself.
  int line = 0;     // This is the line in the pack, or zero for a path that a plugin reads by itself.

  // Returns the path from the root of the object, once for each place.
  [[nodiscard]] std::vector<FieldPath> Spellings() const;
};

// What a part of a pack reads. This determines the fields that a review is parsed for, the permissions in the chart,
// and the report of paths that no case matches.
struct Uses {
  std::vector<PathUse> paths;
  std::set<ResourceType> types;
  std::set<std::string> engines{};

  void Add(const Uses& other);
};

// The conditions that a pack names under `conditions`. Each is loaded again wherever it is used, so its paths start at
// that policy's entry.
using NamedConditions = std::map<std::string, Config, std::less<>>;

// Reads the paths and names of one scope while a pack loads, and records them.
class Binder {
 public:
  Binder(Uses& uses, const NamedConditions& conditions) : uses_(&uses), conditions_(&conditions) {}

  // Returns a binder for the entries at `places`, which start at the root of the object.
  [[nodiscard]] Binder At(std::vector<FieldPath> places) const;
  // Returns a binder for items inside this binder's entry, to which OuterPath then leads back. For the items of a
  // lookup, which are not in the object, `places` is empty.
  [[nodiscard]] Binder Inside(std::vector<FieldPath> places) const;
  // Returns `path` from the root of the object, once for each place.
  [[nodiscard]] std::vector<FieldPath> Spell(const FieldPath& path) const;

  FieldPath Path(const Config& config);
  FieldPath OuterPath(const Config& config);
  std::vector<FieldPath> Paths(const Config& config);
  void Record(const FieldPath& path, int line);
  // Records a path or a kind that a plugin reads although the pack does not name it.
  FieldPath Reads(std::string_view path);
  void Reads(const ResourceType& type) { uses_->types.insert(type); }

  void NamesEngine(std::string name) { uses_->engines.insert(std::move(name)); }
  // A rule calls this if it asks policies/engines about a workload's databases and their state.
  void ReadsDatabases();
  // A rule calls this if it asks policies/storage what is deleted with an object, what mounts a PVC, or who protects
  // it.
  void ReadsStorage();
  // A rule calls this if it can report on any edit, whatever the edit changes, so that no update is skipped unread.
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
