// A PVC saves nothing if the server does not mount it. This reads the containers of a workload and their mounts.

#include "policies/engines/image.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// These sidecars keep no data of their own. One that makes backups does, so it is not among them.
bool OnlyAssists(const Json& container) {
  constexpr std::array<std::string_view, 8> kWords = {"reloader", "reload",  "exporter", "metrics",
                                                      "sidecar",  "watcher", "proxy",    "monitor"};
  const std::string said = Concat(Text(At(container, "name")), "-", Image(Text(At(container, "image"))).name());
  return std::ranges::any_of(WordsOfName(said), [&](const std::string& word) { return Contains(kWords, word); });
}

// Returns the server, if the workload has PVCs and no container but such a sidecar mounts one.
const Json& ServerWithoutClaim(const Json& workload) {
  std::vector<std::string_view> volumes;
  for (const Json& each : TemplatesOf(workload)) volumes.push_back(NameOf(each));
  for (const Json& volume : Items(At(PodSpecOf(workload), "volumes"))) {
    if (volume.contains("persistentVolumeClaim")) volumes.push_back(Text(At(volume, "name")));
  }
  const Json* server = &Null();
  for (const Json& container : Items(At(PodSpecOf(workload), "containers"))) {
    if (OnlyAssists(container)) continue;
    for (const char* list : {"volumeMounts", "volumeDevices"}) {
      const auto is_claim = [&](const Json& mount) { return Contains(volumes, Text(At(mount, "name"))); };
      if (std::ranges::any_of(Items(At(container, list)), is_claim)) return Null();
    }
    if (server->is_null() && !volumes.empty()) server = &container;
  }
  return *server;
}

Faults FindMisplacedClaim(const Context& context) {
  const Json& workload = *context.root->new_value;
  const Json& server = ServerWithoutClaim(workload);
  if (server.is_null() || !ServerWithoutClaim(*context.root->old_value).is_null()) return {};
  // The rule kind data-folder says more about an engine whose folder is known.
  const auto is_left_to_it = [&](const Database& database) {
    return context.root->in_old || (!database.engine->cache && database.place.kind != DataPlace::Kind::kUnknown);
  };
  if (std::ranges::any_of(DatabasesOf(*context.engines, workload), is_left_to_it)) return {};
  Fault fault{.path = PathInContainer(server, "volumeMounts"), .change = "mounts no PVC"};
  for (const Json& container : Items(At(PodSpecOf(workload), "containers"))) {
    if (!ClaimMountsOf(workload, container).empty())
      fault.detail = Concat("Only the sidecar ", Show(At(container, "name")), " mounts one.");
  }
  // A PVC that no container has ever mounted is often only a leftover.
  return fault.detail.empty() && !HasClaims(*context.root->old_value) ? Faults() : Faults{fault};
}

Rule LoadMisplacedClaim(const Config& /*policy*/, Binder& binder) {
  binder.ReadsDatabases();
  return FindMisplacedClaim;
}

}  // namespace

RuleKind MisplacedClaimKind() {
  return {.name = "misplaced-claim",
          .doc = "Reports a workload whose PVCs are mounted only in a sidecar, or no longer at all, for any image.",
          .keys = {},
          .operations = {Operation::kCreate, Operation::kUpdate},
          .load = LoadMisplacedClaim,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
