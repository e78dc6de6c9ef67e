#include <iostream>

#include "cli/check/check_inputs.h"
#include "cli/report/report_formats.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::string_view kRepositorySettings = ".stateguard.yaml";

// An allowance is POLICY or POLICY=KIND/NAME.
bool Allows(const std::string& allowance, const Reported& item) {
  const std::vector<std::string> parts = Split(allowance, '=');
  const std::string object = Concat(Text(At(item.object, "kind")), "/", Text(At(item.object, "name")));
  return !parts.empty() && parts[0] == item.ruling.finding->policy &&
         (!Contains(allowance, '=') || (parts.size() == 2 && Lower(parts[1]) == Lower(object)));
}

// Returns "" if the allowance is valid.
std::string ProblemOfAllowance(const std::string& allowance, const Packs& packs) {
  const std::string id(Trim(allowance.substr(0, allowance.find('='))));
  if (Contains(allowance, '=') && !MatchesGlob("*=*/*", allowance))
    return Concat("'", Printable(allowance), "' must be POLICY or POLICY=KIND/NAME");
  if (FindPolicy(packs, id) != nullptr || WasRemoved(packs, id)) return "";
  return Concat("there is no policy '", Printable(id), "' to allow; did you mean ", Nearest(id, PolicyIds(packs)), "?");
}

void ApplyAllowances(const CheckCommand& command, const Packs& packs, Report& report) {
  for (Reported& item : report.findings) {
    if (std::ranges::any_of(command.allowed, [&](const std::string& allowance) { return Allows(allowance, item); })) {
      item.ruling.verdict = std::min(item.ruling.verdict, Verdict::kWarn);
      item.ruling.reason = Ruling::Reason::kPlanned;
      item.hints.clear();
    } else if (item.ruling.denies() && !command.revision.empty()) {
      item.hints.push_back(
          Concat("If it is planned, end a commit's message with: Stateguard-Allow: ", item.ruling.finding->policy, "=",
                 Text(At(item.object, "kind")), "/", Text(At(item.object, "name"))));
    }
  }
  // A commit cannot be corrected as easily as a flag, so a mistake in a trailer is reported but does not fail the
  // check.
  for (const std::string& allowance : command.allowed) {
    if (const std::string problem = ProblemOfAllowance(allowance, packs); !problem.empty())
      std::cerr << "stateguard: " << problem << "\n";
  }
}

}  // namespace

int Run(CheckCommand command) {
  std::optional<Repository> repository;
  if (!command.revision.empty()) {
    repository.emplace(command.render.time_limit);
    if (command.catalog.config.empty() && repository->work_tree().Find(kRepositorySettings) != nullptr)
      command.catalog.config = repository->root() / kRepositorySettings;
  }
  command.catalog.guards_any_custom_resource = true;
  command.catalog.forced_mode = ParseMode(command.mode);
  CheckSetup setup(command);
  const Packs& packs = setup.catalog->packs();
  for (const std::string& allowance : command.allowed) {
    if (const std::string problem = ProblemOfAllowance(allowance, packs); !problem.empty()) throw InputError(problem);
  }
  std::ranges::copy(setup.catalog->settings().excluded_files, std::back_inserter(command.excluded));

  Outcome outcome = repository ? CheckRepository(command, *repository, setup) : CheckFiles(command, setup);
  Report& report = outcome.report;
  for (const std::string& error : outcome.errors) {
    if (report.errors.insert(Printable(error)).second) std::cerr << "stateguard: " << Printable(error) << "\n";
  }
  // The overlays of a repository are judged one by one, so a broken one leaves the others' findings true.
  if (!report.errors.empty() && !repository) return kExitBadInput;
  ApplyAllowances(command, packs, report);
  report.link_base = command.link_base;
  const Verdict failing = Contains(command.fail_on, "warn") ? Verdict::kWarn : Verdict::kDeny;
  std::cout << FormatReport(report, command.output, failing);
  if (!report.errors.empty()) return kExitBadInput;
  const bool fails = std::ranges::any_of(report.findings, [&](const Reported& item) { return Fails(item, failing); });
  return fails || (Contains(command.fail_on, "unchecked") && !report.unchecked.empty()) ? kExitDenied : kExitOk;
}

}  // namespace stateguard
