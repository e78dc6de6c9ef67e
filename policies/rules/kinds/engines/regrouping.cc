// Some clusters do not form again by themselves: Galera once all members have stopped, RabbitMQ if its members must
// start in order, and MinIO with a pool of another size. This reads a StatefulSet's replicas and pod template.

#include "policies/engines/history.h"
#include "policies/rules/kinds/engines/database_edit.h"
#include "policies/rules/rule.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Pair ReplicasIn(const Context& context) { return context.root->Field("spec").Field("replicas"); }

bool RunsGalera(const Json& workload) {
  return std::ranges::any_of(Items(At(PodSpecOf(workload), "containers")), [&](const Json& container) {
    const std::string said =
        Lower(Concat(Text(At(container, "image")), Dump(At(container, "args")), Dump(At(container, "env"))));
    const auto is_said = [&](const char* word) { return said.find(word) != std::string::npos; };
    return std::ranges::any_of(std::array{"galera", "xtradb-cluster", "gcomm://"}, is_said) &&
           std::ranges::any_of(ClaimMountsOf(workload, container), [](const Mount& mount) {
             return MatchesGlob("*mysql*", mount.path) || MatchesGlob("*mariadb*", mount.path);
           });
  });
}

Faults FindGaleraCount(const Context& context) {
  const int64_t before = ReplicasOf(*context.root->old_value);
  const int64_t after = ReplicasOf(*context.root->new_value);
  const bool stops = after == 0 && before > 1;
  // Two members are also a step on the way from one to three.
  const bool leaves_two = after == 2 && (before > 2 || !context.root->in_old);
  if ((!stops && !leaves_two) || !RunsGalera(*context.root->new_value)) return {};
  Fault fault = Changed(ReplicasIn(context));
  fault.detail = stops
                     ? "Once all members have stopped, only one that left last and cleanly may start the cluster again."
                     : "One of two members is no majority, so the cluster stops when either fails.";
  if (leaves_two) fault.remedy = "Run three members, or add an arbitrator (garbd).";
  return {fault};
}

// A probe that only asks whether the process lives lets the next pod start. Any other waits for a whole cluster.
bool IsReadyOnlyInCluster(const Container& container) {
  const Json& probe = At(container.spec(), "readinessProbe");
  const std::string command = Dump(At(probe, "exec"));
  const bool only_pings = command.find("ping") != std::string::npos && command.find("check") == std::string::npos;
  const Setting forces_boot{.env = {"RABBITMQ_FORCE_BOOT"}, .one_of = {"yes", "true", "1"}};
  return !IsEmpty(probe) && !only_pings && !container.Passes(forces_boot);
}

Faults FindOrderedStart(const Context& context) {
  const Json& workload = *context.root->new_value;
  const int64_t before = ReplicasOf(*context.root->old_value);
  const int64_t after = ReplicasOf(workload);
  const bool matters = (before <= 1 && after > 1) || (before > 1 && after == 0);
  if (!matters || At(workload, "spec", "podManagementPolicy") == "Parallel" ||
      Dump(PodSpecOf(workload)).find("force_boot") != std::string::npos)
    return {};
  const auto waits = [](const Database& database) {
    return database.engine->name == "rabbitmq" && database.KeepsData() && IsReadyOnlyInCluster(database.container);
  };
  if (std::ranges::none_of(DatabasesOf(*context.engines, workload), waits)) return {};
  return {{.path = FieldPath::Parse("spec.podManagementPolicy"),
           .change = Concat("OrderedReady, with ", Counted(static_cast<size_t>(std::max(before, after)), "replica"))}};
}

struct ServerPool {
  int64_t hosts = 1;
  int64_t drives = 1;  // This counts the drives of all its hosts.
};

// A pool is written as one word, such as http://minio-{0...3}.minio/data{1...2}.
std::vector<ServerPool> PoolsOf(const Container& container) {
  constexpr int64_t kMost = 100'000;
  std::string text =
      container.Read({.env = {"MINIO_VOLUMES", "MINIO_DISTRIBUTED_NODES", "MINIO_ARGS"}}).text.value_or("");
  for (const char* field : {"command", "args"}) {
    for (const Json& word : Items(At(container.spec(), field))) text += Concat(" ", Text(word));
  }
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == '\n'; }, ' ');
  std::vector<ServerPool> pools;
  for (const std::string& word : Split(text, ' ')) {
    std::optional<ServerPool> pool;
    const size_t scheme = word.find("://");
    const size_t path = word.find('/', scheme == std::string::npos ? 0 : scheme + 3);
    for (size_t at = word.find('{'); at != std::string::npos; at = word.find('{', at + 1)) {
      std::string_view rest = std::string_view(word).substr(at + 1);
      const auto first = ParseInteger(TakeDigits(rest));
      if (!first || !rest.starts_with("...")) continue;
      rest.remove_prefix(3);
      const int64_t count = std::clamp<int64_t>(ParseInteger(TakeDigits(rest)).value_or(0) - *first, 0, kMost) + 1;
      if (!pool) pool.emplace();
      pool->drives = std::min(pool->drives * count, kMost);
      if (at < path) pool->hosts = std::min(pool->hosts * count, kMost);
    }
    if (pool) pools.push_back(*pool);
  }
  return pools;
}

Faults JudgePools(const Context& context, const Database& before, const Database& after) {
  if (after.engine->name != "minio" || !before.KeepsData()) return {};
  const std::vector<ServerPool> stored = PoolsOf(before.container);
  const std::vector<ServerPool> sent = PoolsOf(after.container);
  if (stored.empty() || sent.empty()) return {};
  // Pools may be added, and removed once they are decommissioned, but one of the old ones must remain.
  const auto remains = [&](const ServerPool& pool) {
    return std::ranges::find(sent, pool.drives, &ServerPool::drives) != sent.end();
  };
  if (std::ranges::none_of(stored, remains)) {
    // If the last rollout has not finished, this edit may be its rollback.
    const Json& workload = *before.workload;
    if (!IsEmpty(At(workload, "status")) && !HasSettled(workload) && ReplicasOf(workload) > 0) return {};
    return {{.path = PathInContainer(after, "args"),
             .change = Concat("a pool of ", std::to_string(stored.front().drives), " drives -> ",
                              std::to_string(sent.front().drives))}};
  }
  const int64_t replicas = ReplicasOf(*after.workload);
  const bool was_whole = sent.size() == 1 && stored.size() == 1 && stored.front().hosts == ReplicasOf(*before.workload);
  if (!was_whole || sent.front().hosts == 1 || replicas == 0 || replicas == sent.front().hosts) return {};
  Fault fault = Changed(ReplicasIn(context));
  fault.detail = Concat("The pool has ", std::to_string(sent.front().hosts), " servers, whatever the number of pods.");
  fault.only_warns = true;
  return {fault};
}

Faults FindResizedPool(const Context& context) {
  return JudgeDatabases(context, std::bind_front(JudgePools, std::cref(context)));
}

constexpr std::array<std::string_view, 3> kRegroupingNames = {"galera-count", "ordered-start", "pool-size"};

Rule LoadRegrouping(const Config& policy, Binder& binder) {
  binder.ReadsDatabases();
  binder.Reads("spec.podManagementPolicy");
  return std::array{FindGaleraCount, FindOrderedStart, FindResizedPool}.at(policy["finds"].Choice(kRegroupingNames));
}

}  // namespace

RuleKind RegroupingKind() {
  return {.name = "regrouping",
          .doc = "Reports an edit after which the members of a StatefulSet cannot form their cluster again.",
          .keys = {{"finds",
                    "string",
                    "Galera at zero or two members; RabbitMQ whose pods start in order; a MinIO pool of another size.",
                    true,
                    {kRegroupingNames.begin(), kRegroupingNames.end()}}},
          .operations = {Operation::kCreate, Operation::kUpdate},
          .load = LoadRegrouping,
          .skips_plain_rollouts = true};
}

}  // namespace stateguard
