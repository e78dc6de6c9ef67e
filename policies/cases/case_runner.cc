#include "policies/cases/case_runner.h"

#include <set>

#include "policies/admit/decide.h"
#include "policies/admit/message.h"
#include "policies/scan/scan.h"
#include "policies/storage/deployed.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using Expect = Case::Expect;

// Returns only the packs that can apply to the edit.
Packs PacksFor(const Packs& packs, const Edit& edit) {
  const auto deploys = [&](const ResourceType& type) { return type.group == edit.group; };
  if (!IsCustomGroup(edit.group) || std::ranges::any_of(DeployerTypes(), deploys)) return packs;
  Packs relevant;
  std::ranges::copy_if(packs, std::back_inserter(relevant), [&](const auto& pack) {
    return pack->matches_unguarded || pack->engines ||
           std::ranges::any_of(pack->matches, [&](const Match& match) { return match.type.group == edit.group; });
  });
  return relevant;
}

bool Reports(const Case& test, const Decision& decision, const std::function<bool(const Ruling&)>& accepts) {
  return std::ranges::any_of(
      decision.rulings, [&](const Ruling& ruling) { return ruling.finding->policy == test.policy && accepts(ruling); });
}

bool Meets(const Case& test, const Decision& decision) {
  const auto gives = [&](Verdict verdict) {
    return Reports(test, decision, [&](const Ruling& ruling) { return ruling.verdict == verdict; });
  };
  switch (test.expect) {
    case Expect::kAllow: return decision.verdict == Verdict::kAllow;
    case Expect::kPass: return !gives(Verdict::kWarn) && !gives(Verdict::kDeny);
    case Expect::kWarn: return gives(Verdict::kWarn);
    case Expect::kDeny: return gives(Verdict::kDeny);
    case Expect::kRepair:
      return decision.verdict == Verdict::kWarn &&
             Reports(test, decision, [](const Ruling& ruling) { return ruling.reason == Ruling::Reason::kRepaired; });
  }
  return false;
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
void FindUnmatchedPaths(const Pack& pack, const std::string& file, const std::vector<Case>& cases, TestReport& report) {
  Uses uses = pack.uses;
  for (const Policy& policy : pack.policies) uses.Add(policy.AllUses());
  std::vector<const Case*> own;
  for (const Case& test : cases) {
    if (test.policy.starts_with(pack.name) && test.policy[pack.name.size()] == '/') own.push_back(&test);
  }
  std::set<std::pair<int, std::string>> seen;
  for (const PathUse& use : uses.paths) {
    const std::string text = use.path.ToString();
    const std::vector<FieldPath> spellings = use.Spellings();
    const auto matches = [&](const Case* test) {
      return std::ranges::any_of(spellings, [&](const FieldPath& path) {
        return !path.GetAll(test->edit.old_object).empty() || !path.GetAll(test->edit.new_object).empty();
      });
    };
    const bool is_scratch = text.find("._") != std::string::npos;
    if (use.line == 0 || is_scratch || !seen.emplace(use.line, text).second || std::ranges::any_of(own, matches))
      continue;
    report.unmatched_paths.push_back(Concat(file, ":", std::to_string(use.line), ": no case has anything at ", text));
  }
}

}  // namespace

const Catalog& CaseRunner::CatalogFor(const Case& test, std::optional<Catalog>& own) {
  const auto make = [&] { return Catalog(PacksFor(packs_, test.edit), test.settings, true); };
  const std::pair key(test.edit.group, test.settings.actions);
  if (test.has_own_settings) {
    own.emplace(make());
  } else if (!catalogs_.contains(key)) {
    catalogs_.emplace(key, make());
  }
  return own ? *own : catalogs_.at(key);
}

Decision CaseRunner::Decide(const Case& test, ClusterReader& cluster) {
  std::optional<Catalog> own;
  const Catalog& catalog = CatalogFor(test, own);
  return test.edit.operation == Operation::kScan ? ScanObject(catalog, test.edit.new_object, cluster, test.edit.time)
                                                 : DecideWhole(catalog, test.edit, cluster);
}

Decision CaseRunner::Decide(const Case& test) {
  std::optional<Catalog> own;
  const Catalog& catalog = CatalogFor(test, own);
  if (test.edit.operation == Operation::kScan) {
    // The objects are slimmed as in a real scan. Otherwise a policy could pass its cases on a field that a scan drops.
    const auto slim = [&](const Json& object) { return SlimForScan(catalog, object); };
    ObjectStore cluster = test.MakeCluster(slim);
    return ScanObject(catalog, slim(test.edit.new_object), cluster, test.edit.time);
  }
  ObjectStore cluster = test.MakeCluster();
  return DecideWhole(catalog, test.edit, cluster);
}

std::optional<std::string> CaseRunner::FailureOf(const Case& test) {
  const Decision decision = Decide(test);
  const std::string answer = decision.rulings.empty() ? "no finding" : DenialMessage(decision);
  if (!Meets(test, decision))
    return Concat("expected ", CaseKeys()[1].choices.at(static_cast<size_t>(test.expect)), ", got ", answer);
  if (test.data_loss &&
      !Reports(test, decision, [&](const Ruling& ruling) { return ruling.finding->data_loss == test.data_loss; }))
    return Concat("expected dataLoss: ", Dump(*test.data_loss), " in ", answer);
  for (const std::string& text : test.mentions) {
    if (answer.find(text) == std::string::npos) return Concat("'", text, "' is not in ", answer);
  }
  if (!test.patched.is_null() && !Same(test.patched, decision.patched)) {
    return "the repair differs from 'patched' by " + Dump(Json::diff(test.patched, decision.patched));
  }
  return std::nullopt;
}

std::vector<Case> LoadAllCases(const PackFiles& files, const Packs& packs) {
  std::vector<Case> cases;
  for (const Document& document : files.cases) std::ranges::move(LoadCases(document, packs), std::back_inserter(cases));
  // A case that expects no finding at all must keep passing when later releases add policies to other packs.
  for (const auto& pack : packs) {
    const auto is_it = [&](const Document& tested) { return NameOf(tested.value) == pack->name; };
    if (std::ranges::any_of(files.packs, is_it)) continue;
    for (Case& test : cases) {
      const Policy* own = FindPolicy(packs, test.policy);
      for (const Policy& policy : pack->policies) {
        if (policy.since > own->since) test.settings.actions.try_emplace(policy.id, Settings::Action::kOff);
      }
    }
  }
  return cases;
}

TestReport TestPacks(const PackFiles& files) {
  const Packs packs = LoadPacks(files.packs);
  const std::vector<Case> cases = LoadAllCases(files, packs);
  TestReport report;
  report.cases = cases.size();
  CaseRunner runner(packs);
  for (const Case& test : cases) {
    if (const auto failure = runner.FailureOf(test))
      report.failures.push_back(Concat(test.where, ": ", test.policy, ": ", test.name, ": ", *failure));
  }
  for (const Document& document : files.packs) {
    if (IsAbstract(document)) continue;
    const Pack& pack = **std::ranges::find(packs, NameOf(document.value), &Pack::name);
    for (const Policy& policy : pack.policies) CheckCoverage(policy, cases, report);
    FindUnmatchedPaths(pack, document.file, cases, report);
  }
  return report;
}

}  // namespace stateguard
