#include "cli/migrate/move/measuring.h"

#include "cli/migrate/move/binding.h"
#include "cli/migrate/move/job_specs.h"
#include "cli/migrate/move/jobs.h"
#include "policies/document/field_path.h"
#include "policies/storage/claims.h"
#include "policies/values/error.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns a negative number if the kubelet does not say.
double UsedByKubelet(const PlanClient& client, const Json& claim, std::string_view node) {
  const ApiReply reply = client.Call({.path = Concat("/api/v1/nodes/", UrlEncoded(node), "/proxy/stats/summary")});
  for (const Json* volume : FieldPath::Parse("pods[*].volume[*]").GetAll(reply.body)) {
    const Json& reference = At(*volume, "pvcRef");
    if (Text(At(reference, "name")) != NameOf(claim) || Text(At(reference, "namespace")) != NamespaceOf(claim))
      continue;
    // A PV that is only a folder gets the figures of the whole filesystem.
    const bool is_shared = AmountOf(At(*volume, "capacityBytes")) > AmountOf(CapacityOf(claim)) * 1.1;
    if (!is_shared && At(*volume, "usedBytes").is_number()) return AmountOf(At(*volume, "usedBytes"));
  }
  return -1;
}

// On other PVs, a second pod could get the files relabelled for SELinux, and so lock the database out.
bool TakesSecondPod(const Json& claim, const Json& volume) {
  return !Contains(Items(At(claim, "spec", "accessModes")), "ReadWriteOncePod") &&
         (At(volume, "spec", "hostPath").is_object() || At(volume, "spec", "nfs").is_object());
}

double BytesInLog(const Move& move, const JobResult& result) {
  for (const std::string& line : Split(result.log, '\n')) {
    if (line.ends_with("Permission denied") && !MatchesGlob("*/lost+found*", line))
      throw RollbackNeeded(Concat("the Job cannot read all of PVC ", NameOf(move.claim), ": ", OneLine(line, 200),
                                  ". It runs as the workload's runAsUser"));
    std::string_view rest = line;
    if (const auto kibibytes = ParseInteger(TakeDigits(rest)); kibibytes && Trim(rest) == "/old")
      return static_cast<double>(*kibibytes) * 1024;
  }
  throw RollbackNeeded(Concat("du has not measured PVC ", NameOf(move.claim), ": ", OneLine(result.log, 300)));
}

}  // namespace

void MeasureWithJobs(const PlanClient& client, const Migration& migration, const std::vector<Move*>& moves) {
  std::vector<Json> jobs;
  jobs.reserve(moves.size());
  for (const Move* move : moves) jobs.push_back(JobFor(migration, *move, Task::kMeasure));
  const std::vector<JobResult> results = RunJobs(client, jobs, [](const std::vector<Json>& /*pods*/) {});
  for (size_t i = 0; i < moves.size(); ++i) moves[i]->used_bytes = BytesInLog(*moves[i], results[i]);
}

void MeasureWhileRunning(const PlanClient& client, Migration& migration, bool may_run_jobs) {
  std::vector<Move*> by_job;
  for (Move& move : migration.moves) {
    const std::vector<Json> pods = PodsMounting(client, {std::string(NameOf(move.claim))});
    const auto node = pods.empty() ? "" : Text(At(pods.front(), "spec", "nodeName"));
    if (!node.empty()) move.used_bytes = UsedByKubelet(client, move.claim, node);
    if (move.used_bytes < 0 && may_run_jobs &&
        (pods.empty() || TakesSecondPod(move.claim, client.Get(VolumeType(), move.old_volume()))))
      by_job.push_back(&move);
  }
  // No plan is saved yet, so no later run would know of these Jobs.
  const auto delete_jobs = [&] {
    for (const Move* move : by_job) DeleteJob(client, NameOf(JobFor(migration, *move, Task::kMeasure)));
  };
  try {
    MeasureWithJobs(client, migration, by_job);
  } catch (const RollbackNeeded& failure) {
    delete_jobs();
    throw InputError(Concat(failure.what(), ". Nothing was changed"));
  } catch (const std::runtime_error&) {
    delete_jobs();
    throw;
  }
}

std::string WhyDataDoesNotFit(const Migration& migration, const Move& move) {
  // A filesystem takes a part of the disk for itself.
  constexpr double kUsablePart = 0.9;
  const Json size = RequestOf(CopyClaimOf(migration, move));
  if (!std::is_lt(CompareSizes(size, CapacityOf(move.claim))) || move.used_bytes <= AmountOf(size) * kUsablePart)
    return "";
  return Concat("PVC ", NameOf(move.claim), " holds ", FormatBytes(move.used_bytes), ", which does not fit into ",
                ScalarText(size), " with a tenth to spare");
}

}  // namespace stateguard
