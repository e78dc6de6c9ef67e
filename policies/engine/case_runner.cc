#include "policies/engine/case_runner.h"

#include <set>

#include "policies/core/text.h"
#include "policies/engine/controls.h"
#include "policies/engine/engine.h"
#include "policies/engine/message.h"
#include "policies/engine/scan.h"

namespace stateguard {
namespace {

using Expect = Case::Expect;

// A catalog copies its packs, so it gets only those that can matter.
std::vector<Pack> PacksFor(const std::vector<Pack>& packs, const Edit& edit) {
  if (!IsCustomGroup(edit.group)) return packs;
  std::vector<Pack> relevant;
  std::ranges::copy_if(packs, std::back_inserter(relevant), [&](const Pack& pack) {
    return pack.matches_unguarded ||
           std::ranges::any_of(pack.matches, [&](const Match& match) { return match.type.group == edit.group; });
  });
  return relevant;
}

bool Meets(const Case& test, const Decision& decision) {
  const auto reported = [&](auto accepts) {
    return std::ranges::any_of(
        decision.findings, [&](const Finding& finding) { return finding.policy == test.policy && accepts(finding); });
  };
  switch (test.expect) {
    case Expect::kAllow: return decision.verdict == Verdict::kAllow;
    case Expect::kPass: return !reported([](const Finding& finding) { return finding.verdict != Verdict::kAllow; });
    case Expect::kWarn: return reported([](const Finding& finding) { return finding.verdict == Verdict::kWarn; });
    case Expect::kDeny: return reported([](const Finding& finding) { return finding.verdict == Verdict::kDeny; });
    case Expect::kRepair:
      return decision.verdict == Verdict::kWarn &&
             reported([](const Finding& finding) { return finding.note == kRepairedNote; });
  }
  return false;
}

std::optional<std::string> FailureOf(const Case& test, const Decision& decision) {
  const std::string answer = decision.findings.empty() ? "no finding" : DenialMessage(decision);
  if (!Meets(test, decision))
    return Concat("expected ", CaseKeys()[1].choices.at(static_cast<size_t>(test.expect)), ", got ", answer);
  for (const std::string& text : test.mentions) {
    if (answer.find(text) == std::string::npos) return Concat("'", text, "' is not in ", answer);
  }
  if (!test.patched.is_null() && !Same(test.patched, decision.patched)) {
    return "the repair differs from 'patched' by " + Dump(Json::diff(test.patched, decision.patched));
  }
  return std::nullopt;
}

void CheckCoverage(const Policy& policy, const std::vector<Case>& cases, TestReport& report) {
  const auto has_case = [&](bool stopping) {
    return std::ranges::any_of(
        cases, [&](const Case& test) { return test.policy == policy.id && (test.expect > Expect::kPass) == stopping; });
  };
  if (!has_case(true)) report.failures.push_back(Concat(policy.where, ": ", policy.id, " has no case that it stops"));
  if (!has_case(false))
    report.failures.push_back(Concat(policy.where, ": ", policy.id, " has no case that it lets pass"));
}

// Defaults could hide a typo, so only what the cases themselves write counts.
void FindUnmatchedPaths(const Pack& pack, const std::vector<Case>& cases, TestReport& report) {
  Uses uses = pack.uses;
  for (const Policy& policy : pack.policies) uses.Add(policy.uses);
  std::set<std::string> seen;
  for (const PathUse& use : uses.paths) {
    const auto matches = [&](const Case& test) {
      return test.policy.starts_with(pack.name + "/") && std::ranges::any_of(use.spellings, [&](const FieldPath& path) {
               return !path.GetAll(test.edit.old_object).empty() || !path.GetAll(test.edit.new_object).empty();
             });
    };
    if (use.where.empty() || !seen.insert(use.where + use.text).second || std::ranges::any_of(cases, matches)) continue;
    report.unmatched_paths.push_back(Concat(use.where, ": no case has anything at ", use.text));
  }
}

}  // namespace

Decision DecideCase(const std::vector<Pack>& packs, const Case& test) {
  Settings settings{.repair = test.expect == Expect::kRepair};
  if (test.operator_version)
    settings.operator_versions[test.policy.substr(0, test.policy.find('/'))] = *test.operator_version;
  const Catalog catalog(PacksFor(packs, test.edit), std::move(settings), true);
  ObjectStore cluster = test.MakeCluster();
  if (test.edit.operation == Operation::kScan)
    return ScanObject(catalog, test.edit.new_object, cluster, test.edit.time);
  return DecideWhole(catalog, test.edit, cluster);
}

TestReport TestPacks(const PackFiles& files) {
  const std::vector<Pack> packs = LoadPacks(files.packs);
  std::vector<Case> cases;
  for (const Document& document : files.cases) std::ranges::move(LoadCases(document, packs), std::back_inserter(cases));
  TestReport report;
  report.cases = cases.size();
  for (const Case& test : cases) {
    if (const auto failure = FailureOf(test, DecideCase(packs, test)))
      report.failures.push_back(Concat(test.where, ": ", test.policy, ": ", test.name, ": ", *failure));
  }
  for (const Document& document : files.packs) {
    const Pack& pack = *std::ranges::find(packs, NameOf(document.value), &Pack::name);
    for (const Policy& policy : pack.policies) CheckCoverage(policy, cases, report);
    FindUnmatchedPaths(pack, cases, report);
  }
  return report;
}

}  // namespace stateguard
