#include "cli/overview/changes.h"

#include "policies/history/change.h"

namespace stateguard {

std::optional<std::vector<Json>> ReadChanges(Cluster& cluster, const std::string& ns, Time since) {
  const Deadline deadline = Clock::now() + std::chrono::minutes(5);
  if (cluster.client().Call({.path = "/apis/" + ChangeType().ApiVersion()}, deadline).status == 404)
    return std::nullopt;
  const auto is_recent = [&](const Json& change) { return TimeOfChange(change) >= since; };
  std::vector<Json> changes =
      cluster.FetchAll({.type = ChangeType(), .ns = ns, .filter = {{"recent", is_recent}}}, deadline);
  std::ranges::stable_sort(changes, IsLater);
  return changes;
}

Json SummaryOfChange(const Json& change) {
  const Json& spec = At(change, "spec");
  Json summary = {{"change", NameOf(change)},
                  {"namespace", NamespaceOf(change)},
                  {"kind", Text(At(spec, "object", "kind"))},
                  {"name", Text(At(spec, "object", "name"))},
                  {"count", Integer(At(spec, "count")).value_or(1)},
                  {"fields", Items(At(spec, "fields"))},
                  {"findings", Items(At(spec, "findings"))},
                  {"outcome", NameOf(OutcomeOf(change))},
                  {"message", Text(At(change, "status", "message"))}};
  for (const char* key : {"operation", "user", "time", "verdict", "enforce"}) summary[key] = Text(At(spec, key));
  if (const Json& failed = At(change, "status", "failed"); failed.is_object()) summary["failed"] = failed;
  return summary;
}

}  // namespace stateguard
