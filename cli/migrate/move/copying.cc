#include "cli/migrate/move/copying.h"

#include <cmath>

#include "cli/migrate/move/binding.h"
#include "cli/migrate/move/downtime.h"
#include "cli/migrate/move/job_specs.h"
#include "cli/migrate/move/jobs.h"
#include "cli/migrate/move/marks.h"
#include "cli/migrate/move/measuring.h"
#include "policies/engines/last_run.h"
#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the last percentage that rsync has printed, or zero.
int64_t PercentageIn(std::string log) {
  std::ranges::replace(log, '\r', '\n');
  int64_t percentage = 0;
  for (const std::string& line : Split(log, '\n')) {
    const std::vector<std::string> words = Split(line, ' ');
    if (words.size() > 3 && MatchesGlob("#%", words[1]) && words[2].ends_with("B/s"))
      percentage = ParseInteger(words[1].substr(0, words[1].size() - 1)).value_or(0);
  }
  return percentage;
}

// Prints a line for each PVC whose copy has moved on, at most every five seconds.
class ProgressOfCopies {
 public:
  ProgressOfCopies(const PlanClient& client, const std::vector<Move>& moves)
      : client_(&client), moves_(&moves), shown_(moves.size()) {}

  void Show(const std::vector<Json>& pods) {
    if (Clock::now() < next_) return;
    next_ = Clock::now() + std::chrono::seconds(5);
    for (size_t i = 0; i < pods.size(); ++i) {
      if (PhaseOf(pods[i]) != "Running") continue;
      const int64_t done = PercentageIn(std::string(Text(LogOf(*client_, pods[i]).body)));
      if (done <= shown_[i] || done >= 100) continue;
      shown_[i] = done;
      const auto left = std::chrono::ceil<std::chrono::seconds>((Clock::now() - start_) * (100 - done) / done);
      client_->Say(Concat(NameOf((*moves_)[i].claim), ": ", std::to_string(done), "% copied, about ", FormatSpan(left),
                          " left"));
    }
  }

 private:
  const PlanClient* client_;
  const std::vector<Move>* moves_;
  std::vector<int64_t> shown_;
  Deadline start_ = Clock::now();
  Deadline next_ = start_ + std::chrono::seconds(2);
};

std::string ErrorsIn(const std::string& log) {
  std::vector<std::string> lines = Split(log, '\n');
  std::erase_if(lines, [](const std::string& line) { return !MatchesGlob("*rsync*: *", line); });
  return lines.empty() ? "" : ": " + OneLine(lines.front().substr(lines.front().find("rsync")), 300);
}

void CheckCopied(const Migration& migration, const Move& move, const JobResult& result) {
  // Only root can set the owner and the times of the mount point. The comparison shows whether more was left out.
  constexpr int64_t kPartialTransfer = 23;
  if (result.exit_code == 0 || (result.exit_code == kPartialTransfer && !RunsAsRoot(migration.job_pod))) return;
  throw RollbackNeeded(Concat("the copy of PVC ", NameOf(move.claim), " has failed with exit status ",
                              std::to_string(result.exit_code), ErrorsIn(result.log)));
}

void CheckVerified(const Migration& migration, const Move& move, const JobResult& result) {
  std::vector<std::string> differences = Split(result.log, '\n');
  if (!RunsAsRoot(migration.job_pod))
    std::erase_if(differences, [](const std::string& line) { return MatchesGlob(".d* ./", line); });
  if (result.exit_code == 0 && differences.empty()) return;
  throw RollbackNeeded(
      Concat("the copy of PVC ", NameOf(move.claim), " differs from it",
             differences.empty() ? "" : ": " + OneLine(differences.front(), 300),
             RunsAsRoot(migration.job_pod) ? "" : ". The Job is not root, so it can copy only its own files"));
}

// The new PV gets the old PV's protect label, and the annotation that records what last ran on it.
void AdoptCopy(const PlanClient& client, const Migration& migration, const Move& move) {
  const Json claim = client.Get(ClaimType(), NameOf(CopyClaimOf(migration, move)));
  const std::string volume(Text(At(claim, "spec", "volumeName")));
  if (volume.empty()) throw RollbackNeeded(Concat("somebody else has deleted the copy of PVC ", NameOf(move.claim)));
  MarkVolume(client, migration, volume);
  const Json old = client.Get(VolumeType(), move.old_volume());
  Json metadata = Json::object();
  for (const auto& [map, key] :
       {std::pair("labels", kProtectSwitch), {"annotations", kProtectSwitch}, {"annotations", kLastRunAnnotation}}) {
    if (const Json& value = At(old, "metadata", map, key); !value.is_null()) metadata[map][std::string(key)] = value;
  }
  if (!metadata.empty())
    client.Write({.method = "PATCH", .type = VolumeType(), .name = volume, .body = {{"metadata", metadata}}});
  MarkVolume(client, migration, move.old_volume(), {{"copy", volume}});
  client.Say(Concat(NameOf(move.claim), ": copied and verified"));
}

std::vector<Move> MovesToCopy(const PlanClient& client, const Migration& migration) {
  std::vector<Move> moves;
  for (const Move& move : migration.moves) {
    if (IsUntouched(client, move)) {
      moves.push_back(move);
    } else if (VerifiedCopyOf(client, move).empty()) {
      throw RollbackNeeded(Concat("somebody else has deleted PVC ", NameOf(move.claim)));
    }
  }
  return moves;
}

}  // namespace

void ProvisionCopies(const PlanClient& client, const Migration& migration) {
  const std::vector<Move> moves = MovesToCopy(client, migration);
  for (const Move& move : moves) std::ignore = client.TryWrite(CreationOf(ClaimType(), CopyClaimOf(migration, move)));
  const Deadline deadline = Clock::now() + (client.target().timeout * 9 / 10);
  for (const Move& move : moves) {
    const Json wanted = CopyClaimOf(migration, move);
    if (At(client.Get(StorageClassType(), Text(ClassOf(wanted))), "volumeBindingMode") == "WaitForFirstConsumer")
      continue;
    client.Await("the new PVs", [&] {
      if (Clock::now() > deadline)
        throw RollbackNeeded(Concat("no PV was provisioned for the copy of PVC ", NameOf(move.claim)));
      return PhaseOf(client.Get(ClaimType(), NameOf(wanted))) == "Bound";
    });
  }
}

void CopyAndVerify(const PlanClient& client, const Migration& migration) {
  std::vector<Move> moves = MovesToCopy(client, migration);
  std::vector<Move*> unmeasured;
  for (Move& move : moves) {
    MarkVolume(client, migration, move.old_volume(), {{"copy", nullptr}});
    for (const Task task : kTasks) DeleteJob(client, NameOf(JobFor(migration, move, task)));
    if (move.used_bytes < 0 && !migration.size.empty()) unmeasured.push_back(&move);
  }
  MeasureWithJobs(client, migration, unmeasured);
  for (const Move& move : moves) {
    if (const std::string reason = WhyDataDoesNotFit(migration, move); !reason.empty()) throw RollbackNeeded(reason);
  }
  ProgressOfCopies progress(client, moves);
  for (const Task task : {Task::kCopy, Task::kVerify}) {
    std::vector<Json> jobs;
    jobs.reserve(moves.size());
    for (const Move& move : moves) jobs.push_back(JobFor(migration, move, task));
    const std::vector<JobResult> results = RunJobs(client, jobs, [&](const std::vector<Json>& pods) {
      CheckStillStopped(client, migration);
      if (task == Task::kCopy) progress.Show(pods);
    });
    for (size_t i = 0; i < moves.size(); ++i)
      (task == Task::kCopy ? CheckCopied : CheckVerified)(migration, moves[i], results[i]);
  }
  for (const Move& move : moves) AdoptCopy(client, migration, move);
}

void DiscardCopies(const PlanClient& client, const Migration& migration) {
  for (const Move& move : migration.moves) {
    for (const Task task : kTasks) DeleteJob(client, NameOf(JobFor(migration, move, task)));
    client.Delete(ClaimType(), client.Get(ClaimType(), NameOf(CopyClaimOf(migration, move))));
  }
}

}  // namespace stateguard
