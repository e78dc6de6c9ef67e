#include "cli/migrate/move/plans.h"

#include "cli/migrate/move/binding.h"
#include "cli/migrate/move/copying.h"
#include "cli/migrate/move/downtime.h"
#include "cli/migrate/move/job_specs.h"
#include "cli/migrate/move/marks.h"
#include "cli/migrate/move/preflight.h"
#include "policies/storage/claims.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::vector<std::string> ForWorkloads(const Migration& migration, std::string_view verb, std::string_view rest = "") {
  std::vector<std::string> lines;
  for (const Json& workload : migration.workloads) lines.push_back(Concat(verb, " ", KindAndName(workload), rest));
  return lines;
}

std::vector<std::string> ForMoves(const Migration& migration, const std::function<std::string(const Move&)>& line) {
  std::vector<std::string> lines;
  std::ranges::transform(migration.moves, std::back_inserter(lines), line);
  return lines;
}

std::string DescribeDisk(const Json& claim) {
  return Concat(ScalarText(RequestOf(claim)), Text(ClassOf(claim)).empty() ? "" : " on ", Text(ClassOf(claim)));
}

std::string DescribeDowntime(const Migration& migration) {
  if (migration.workloads.empty()) return "Nothing mounts it, so there is no downtime.";
  if (!migration.copies()) return "The workload stays down until you apply it with the new name.";
  // A cloud disk moves about 100 MB a second. The data is read twice, and the PVCs are copied side by side.
  constexpr double kBytesPerSecond = 50e6;
  double most = 0;
  bool is_measured = true;
  for (const Move& move : migration.moves) {
    is_measured = is_measured && move.used_bytes >= 0;
    most = std::max(most, move.used_bytes >= 0 ? move.used_bytes : AmountOf(CapacityOf(move.claim)));
  }
  const std::chrono::seconds span(60 + static_cast<int64_t>(most / kBytesPerSecond));
  return Concat("Downtime: about ", FormatSpan(span), " at 100 MB/s",
                is_measured ? "." : ", if the PVs are full. The data is measured before it is copied.");
}

std::string NewVolumeOf(const PlanClient& client, const Migration& migration, const Move& move) {
  return migration.copies() ? VerifiedCopyOf(client, move) : std::string(move.old_volume());
}

bool HaveAllMoved(const PlanClient& client, const Migration& migration) {
  return std::ranges::all_of(migration.moves, [&](const Move& move) {
    return IsOnVolume(client, move.new_name, NewVolumeOf(client, migration, move));
  });
}

void SaveAndMark(const PlanClient& client, const Migration& migration) {
  SaveMigration(client, migration);
  for (const Move& move : migration.moves) MarkVolume(client, migration, move.old_volume());
}

void SwapClaims(const PlanClient& client, const Migration& migration) {
  if (!HaveAllMoved(client, migration)) CheckStillStopped(client, migration);
  for (const Move& move : migration.moves) {
    const std::string volume = NewVolumeOf(client, migration, move);
    if (volume.empty() || PhaseOfMigration(client, migration) != MigrationPhase::kMoving)
      throw std::runtime_error("another run has taken the migration back");
    BindClaim(client, migration, move, NewClaimOf(migration, move, volume), Intruders::kRefuse);
  }
}

Step StepToFinish(const PlanClient& client, const Migration& migration, const std::optional<TrashSettings>& trash) {
  Step step{{}, [&] {
              SetPhase(client, migration, MigrationPhase::kFinishing);
              ReleaseVolumes(client, migration, trash);
            }};
  if (migration.copies()) step.lines = {trash ? "Put the old PVs into the trash" : "Retain the old PVs"};
  return step;
}

}  // namespace

Plan PlanOfMigration(const PlanClient& client, const Migration& migration, const std::optional<TrashSettings>& trash) {
  Plan plan{.title = Concat("Plan for ", client.target().ns, "/", client.target().name, ":")};
  const Json first = client.Get(VolumeType(), migration.moves.front().old_volume());
  if (IsMarked(first, migration) && PhaseOfMigration(client, migration) == MigrationPhase::kFinishing) {
    plan.steps = {StepToFinish(client, migration, trash)};
    return plan;
  }
  const auto add = [&](std::vector<std::string> lines, std::function<void()> run) {
    plan.steps.push_back({std::move(lines), std::move(run)});
  };
  add({Concat("Save this plan in ConfigMap ", migration.config_map, ", and retain the PVs")},
      [&] { SaveAndMark(client, migration); });
  if (migration.copies()) {
    add({"Provision the new PVs"}, [&] {
      ProvisionCopies(client, migration);
      CheckCopiesAreReachable(client, migration);
    });
  }
  add(ForWorkloads(migration, "Stop"), [&] {
    if (!HaveAllMoved(client, migration)) StopWorkloads(client, migration, WhoseWorkloads::kAsTheyWere);
  });
  if (migration.copies()) {
    const auto describe = [&](const Move& move) {
      return Concat("Copy and verify PVC ", NameOf(move.claim),
                    move.used_bytes < 0 ? "" : Concat(" (", FormatBytes(move.used_bytes), " used)"), ": ",
                    DescribeDisk(move.claim), " -> ", DescribeDisk(CopyClaimOf(migration, move)));
    };
    add(ForMoves(migration, describe), [&] { CopyAndVerify(client, migration); });
    add({"Bind the new PVs under the old names"}, [&] { SwapClaims(client, migration); });
    add(ForWorkloads(migration, "Start", ", and wait until it is ready"),
        [&] { StartWorkloads(client, MovedWorkloads(migration)); });
  } else {
    const auto describe = [](const Move& move) {
      return Concat("Rename PVC ", NameOf(move.claim), " -> ", move.new_name);
    };
    add(ForMoves(migration, describe), [&] { SwapClaims(client, migration); });
    add({}, [&] { LeaveStopped(client, migration); });
  }
  plan.steps.push_back(StepToFinish(client, migration, trash));
  plan.remarks = {DescribeDowntime(migration)};
  return plan;
}

Plan PlanOfAbort(const PlanClient& client, const Migration& migration, const std::optional<TrashSettings>& trash) {
  const auto is_home = [&](const Move& move) { return IsOnVolume(client, NameOf(move.claim), move.old_volume()); };
  const bool has_moved = !std::ranges::all_of(migration.moves, is_home);
  Plan plan{.title = Concat("Plan to take back the migration of ", client.target().ns, "/", client.target().name, ":")};
  plan.steps.push_back({{}, [&] { SetPhase(client, migration, MigrationPhase::kAborting); }});
  if (migration.copies())
    plan.steps.push_back({{"Delete the Jobs and the temporary PVCs"}, [&] { DiscardCopies(client, migration); }});
  if (has_moved) {
    plan.steps.push_back(
        {ForWorkloads(migration, "Stop"), [&] { StopWorkloads(client, migration, WhoseWorkloads::kAnybodys); }});
    plan.remarks = {"What was written to the new PVs stays on them, and they are kept."};
  }
  const auto describe = [](const Move& move) {
    return Concat("Put PVC ", NameOf(move.claim), " on PV ", move.old_volume());
  };
  plan.steps.push_back({has_moved ? ForMoves(migration, describe) : std::vector<std::string>(), [&] {
                          for (const Move& move : migration.moves)
                            BindClaim(client, migration, move, OldClaimOf(move), Intruders::kSetAside);
                        }});
  plan.steps.push_back(
      {ForWorkloads(migration, "Start", " as it was"), [&] { StartWorkloads(client, migration.workloads); }});
  plan.steps.push_back({{}, [&] { ReleaseVolumes(client, migration, trash); }});
  return plan;
}

}  // namespace stateguard
