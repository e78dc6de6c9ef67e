#pragma once

#include <string>
#include <vector>

#include "policies/admit/decision.h"
#include "policies/cases/cases.h"
#include "policies/load/pack_files.h"

namespace stateguard {

struct TestReport {
  size_t cases = 0;
  // Each starts with "FILE:LINE".
  std::vector<std::string> failures;
  // Paths that no case matches, which are probably typos.
  std::vector<std::string> unmatched_paths;
};

// Runs cases against some packs. A catalog takes longer to build than a case to run, so cases share them.
class CaseRunner {
 public:
  explicit CaseRunner(Packs packs) : packs_(std::move(packs)) {}

  // The engine's answer, under the settings that the case asks for.
  Decision Decide(const Case& test);
  // The same, with `cluster` in place of the case's own objects.
  Decision Decide(const Case& test, ClusterReader& cluster);
  // How that answer is wrong. Empty if it is right.
  std::optional<std::string> FailureOf(const Case& test);

 private:
  // `own` receives the catalog of a case that cannot share one.
  const Catalog& CatalogFor(const Case& test, std::optional<Catalog>& own);

  Packs packs_;
  std::map<std::pair<std::string, decltype(Settings::actions)>, Catalog> catalogs_;  // By API group.
};

std::vector<Case> LoadAllCases(const PackFiles& files, const Packs& packs);

// Runs the cases, and fails each policy of `files` that lacks a stopping or a passing one. Throws InputError.
TestReport TestPacks(const PackFiles& files);

}  // namespace stateguard
