#include "server/history/remember.h"

#include "policies/engines/last_run.h"
#include "policies/model/marks.h"
#include "server/history/pace.h"
#include "server/runtime/log.h"

namespace stateguard {

size_t RememberLastRun(Cluster& cluster, const Catalog& catalog, const Storage& storage, const Json& workload,
                       const std::vector<const Json*>& claims) {
  // An operator creates its own workloads, and gets no denial for them.
  if (!ControllerOf(workload).is_null()) return 0;
  size_t writes = 0;
  for (const Json* claim : claims) {
    const Json& volume = storage.Get(VolumeType(), "", Text(At(*claim, "spec", "volumeName")));
    const std::string run = volume.is_null() ? "" : LastRunOn(catalog.engines(), workload, *claim, volume);
    if (run.empty()) continue;
    ++writes;
    // The PV may be in the trash by now, so this writes as the trash's field manager, which the webhook leaves alone.
    const ApiReply reply =
        cluster.Write({.method = "PATCH",
                       .type = VolumeType(),
                       .name = std::string(NameOf(volume)),
                       .body = {{"metadata", {{"uid", UidOf(volume)}, {"annotations", {{kLastRunAnnotation, run}}}}}},
                       .manager = kTrashManager},
                      NextCallOfHistory());
    if (!reply.ok() && reply.status != 404)
      LogError("cannot note on a PV what last ran on it", {{"volume", NameOf(volume)}, {"error", reply.error}});
  }
  return writes;
}

}  // namespace stateguard
