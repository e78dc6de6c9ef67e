#pragma once

#include <set>

#include "policies/load/catalog.h"

namespace stateguard {

// A workload or an operator's resource, with the data on its PVCs.
struct StoredData {
  std::string kind;
  std::string ns;
  std::string name;
  Mode mode = Mode::kEnforce;
  std::string engine{};  // This is the name of the image if the engine is not known.
  std::string version{};
  size_t claims = 0;
  double bytes = 0;
  int64_t ready = 0;
  std::optional<int64_t> wanted{};  // This is empty if no workload mounts the PVCs.
  // Each of these four holds for all its PVCs.
  bool is_protected = true;
  bool is_trashed = true;
  bool is_retained = true;
  bool is_disposable = true;
  bool is_exposed = false;        // One delete would erase some of the data for good.
  std::set<std::string> parts{};  // This has the PartKey of the holder, its workloads, its PVCs and their PVs.
};

// Searches one namespace, or all of them if `ns` is empty.
std::vector<StoredData> StoredDataIn(const Catalog& catalog, const Storage& storage, const std::string& ns);

std::string PartKey(std::string_view kind, std::string_view ns, std::string_view name);

// Returns the `engine` and `version` that a whole workload runs on its PVCs. A scan keeps that in place of the
// containers.
Json EngineOfWorkload(const EngineTable& table, const Json& workload);

}  // namespace stateguard
