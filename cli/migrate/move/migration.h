#pragma once

#include <optional>

#include "cli/migrate/plan/plan_client.h"

namespace stateguard {

// One PVC that moves to another PV, or that gets another name.
struct Move {
  Json claim{};  // This is the PVC as it was.
  std::string new_name{};
  bool is_protected = false;
  // If this is set, the PV's data is on that node, although the PV does not say so.
  std::string node{};
  double used_bytes = -1;  // This is negative until it has been measured.

  [[nodiscard]] std::string_view old_volume() const { return Text(At(claim, "spec", "volumeName")); }
};

// All that a migration has decided. It is saved in a ConfigMap, which is a stored format. Many people may write a
// ConfigMap, so it counts only if a PV has its seal.
struct Migration {
  std::string config_map{};
  std::string storage_class{};
  std::string size{};
  std::string rename{};
  std::string claim_template{};  // This is set if a StatefulSet's template changes.
  Json job_pod{};                // This is the pod spec that the Jobs start from.
  Json::array_t workloads{};     // These are as they were.
  std::vector<Move> moves{};

  [[nodiscard]] bool copies() const { return rename.empty(); }
  // Returns a SHA-256 of all of it, cut to fit into a label.
  [[nodiscard]] std::string Seal() const;
};

// These two convert to and from the stored format.
Json AsJson(const Migration& migration);
Migration MigrationIn(const Json& saved);

std::string ConfigMapOfMigration(const ResourceType& type, std::string_view name);
void SaveMigration(const PlanClient& client, const Migration& migration);
// Returns the migration that is under way, if any. Throws InputError if its ConfigMap was changed.
std::optional<Migration> ReadMigration(const PlanClient& client, const Json& config_map);

// The data is still whole on the old PVs, so the migration should be taken back.
class RollbackNeeded : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace stateguard
