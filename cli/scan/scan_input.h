#pragma once

#include <optional>
#include <set>
#include <string>

#include "cli/common/catalog_choice.h"
#include "cli/report/report.h"
#include "cli/scan/command.h"
#include "policies/model/object_store.h"

namespace stateguard {

// What a scan looks at, read from a dump or from a cluster.
struct ScanInput {
  ObjectStore objects;
  std::string ns;  // An empty namespace means all of them.
  std::set<std::string> unread;
  std::optional<Cluster> cluster;
  ChosenCatalog chosen;

  // Throws InputError if nothing can be read, or the namespace does not exist.
  explicit ScanInput(const ScanCommand& command);

 private:
  void List(Cluster& source, const ResourceType& type, const Catalog& catalog);
  void ReadVolumeStats(Cluster& source);

  size_t custom_objects_ = 0;
};

struct ScanResult {
  Report report;
  std::map<ResourceType, size_t> unguarded;
  StorageFacts facts;  // These say what the trash of this very cluster would do.
};
ScanResult ScanAll(ScanInput& input);

}  // namespace stateguard
