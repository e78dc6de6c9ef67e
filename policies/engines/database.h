#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "policies/engines/data_place.h"
#include "policies/values/truth.h"

namespace stateguard {

// A container that runs an engine's server. It points into the table and the workload.
struct Database {
  const Engine* engine;
  const Layout* layout;
  const Json* workload;
  Container container;
  std::optional<VersionRange> version{};
  DataPlace place{};
  // This is true if only an environment variable points to the engine, so the tag may be an application's own version.
  bool doubtful_version = false;
  size_t position = 0;  // This is its index in the result of DatabasesOf.
  // The databases of one pod share the search for the containers that may upgrade an engine's files.
  std::shared_ptr<std::map<const Engine*, std::vector<const Json*>>> upgrade_steps{};

  // Reports whether the database has files that outlive its pod, as far as the spec shows.
  [[nodiscard]] bool KeepsData() const;
};

// Returns the databases of a Pod, or of the pod template of any workload.
std::vector<Database> DatabasesOf(const EngineTable& table, const Json& workload);

// Returns the extensions that the images of those databases bring, each with its own version.
std::vector<Database> ExtensionsOf(const EngineTable& table, const Json& workload);

// Returns the one among `others` that is the same database in another revision, or null if there is none.
const Database* Counterpart(const Database& database, const std::vector<Database>& others);

// Reports whether `after` would start on the files of `before`.
bool ShareData(const Database& before, const Database& after);

// Reports whether the database's pod converts the files of an older version. `before` is the workload as it was, if
// that is known. The answer is unknown if nothing but a container's name says so.
Truth BringsUpgradeStep(const Database& database, const Json& before = Null());

// Reports whether an upgrade step of `after` would find the files of `before`, which lie in another folder.
bool FetchesFilesOf(const Database& after, const Database& before);

}  // namespace stateguard
