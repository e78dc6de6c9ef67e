#include "cli/migrate/move/migration.h"

#include "cli/common/sha256.h"
#include "policies/model/marks.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr int kMigrationVersion = 1;
// A kubelet may report any number, and a larger one would not fit into an integer.
constexpr double kMostBytes = 0x1p62;
constexpr const char* kMigrationKey = "migration.json";

}  // namespace

Json AsJson(const Migration& migration) {
  Json moves = Json::array();
  for (const Move& move : migration.moves) {
    moves.push_back({{"claim", move.claim},
                     {"newName", move.new_name},
                     {"protected", move.is_protected},
                     {"node", move.node},
                     {"usedBytes", static_cast<int64_t>(std::clamp(move.used_bytes, -1.0, kMostBytes))}});
  }
  return {
      {"version", kMigrationVersion}, {"configMap", migration.config_map}, {"storageClass", migration.storage_class},
      {"size", migration.size},       {"rename", migration.rename},        {"template", migration.claim_template},
      {"jobPod", migration.job_pod},  {"workloads", migration.workloads},  {"moves", std::move(moves)}};
}

Migration MigrationIn(const Json& saved) {
  const auto text = [](const Json& object, const char* key) { return std::string(Text(At(object, key))); };
  Migration migration{text(saved, "configMap"),     text(saved, "storageClass"), text(saved, "size"),
                      text(saved, "rename"),        text(saved, "template"),     At(saved, "jobPod"),
                      Items(At(saved, "workloads"))};
  for (const Json& move : Items(At(saved, "moves"))) {
    migration.moves.push_back({At(move, "claim"), text(move, "newName"), At(move, "protected") == true,
                               text(move, "node"), static_cast<double>(Integer(At(move, "usedBytes")).value_or(-1))});
  }
  return migration;
}

std::string Migration::Seal() const { return Sha256(Dump(AsJson(*this))).substr(0, 60); }

std::string ConfigMapOfMigration(const ResourceType& type, std::string_view name) {
  constexpr size_t kMaxStem = 200;
  return Concat("stateguard-migrate-", type == ClaimType() ? "pvc" : Lower(type.kind), "-",
                name.size() > kMaxStem ? Digest(name) : name);
}

void SaveMigration(const PlanClient& client, const Migration& migration) {
  SaveText(client, migration.config_map, kMigrationKey, Dump(AsJson(migration)));
}

std::optional<Migration> ReadMigration(const PlanClient& client, const Json& config_map) {
  if (config_map.is_null()) return std::nullopt;
  const Json saved = ParseJson(Text(At(config_map, "data", kMigrationKey))).value_or(Json());
  if (Integer(At(saved, "version")) > kMigrationVersion)
    throw InputError(Concat("a later release of stateguard has written ", KindAndName(config_map)));
  Migration migration = MigrationIn(saved);
  if (migration.moves.empty()) return std::nullopt;
  const Json first = client.Get(VolumeType(), migration.moves.front().old_volume());
  // The first PV is marked first and released last, so without its mark nothing has begun, or all is done.
  if (Label(first, kMigrationMark).empty()) return std::nullopt;
  if (Label(first, kMigrationMark) == migration.Seal() && migration.config_map == NameOf(config_map) &&
      NamespaceOf(migration.moves.front().claim) == client.target().ns)
    return migration;
  throw InputError(Concat(KindAndName(config_map), " is not what the migration saved. Its PVs are retained, and ",
                          AsCode(Kubectl("", {"get", "pv", "-l", std::string(kMigrationMark)})), " lists them. Bring ",
                          "back a missing PVC with `stateguard trash restore`, apply the workload's manifest, and ",
                          "delete the ConfigMap"));
}

}  // namespace stateguard
