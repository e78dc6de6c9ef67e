#pragma once

#include <string>
#include <vector>

#include "policies/admit/decision.h"
#include "policies/cases/cases.h"
#include "policies/load/pack_files.h"

namespace stateguard {

struct TestReport {
  size_t cases = 0;
  // Each failure starts with "FILE:LINE".
  std::vector<std::string> failures;
  // No case matches these paths, so they are probably typos.
  std::vector<std::string> unmatched_paths;
};

// Runs cases against some packs. A catalog takes longer to build than a case to run, so cases share them.
class CaseRunner {
 public:
  explicit CaseRunner(Packs packs) : packs_(std::move(packs)) {}

  // Returns the engine's answer under the settings that the case asks for.
  Decision Decide(const Case& test);
  // This overload reads `cluster` instead of the case's own objects.
  Decision Decide(const Case& test, ClusterReader& cluster);
  // Says how that answer is wrong, or returns nothing if it is right.
  std::optional<std::string> FailureOf(const Case& test);

 private:
  // `own` receives the catalog of a case that cannot share one.
  const Catalog& CatalogFor(const Case& test, std::optional<Catalog>& own);

  Packs packs_;
  // The key is the API group and the actions.
  std::map<std::pair<std::string, decltype(Settings::actions)>, Catalog> catalogs_;
};

std::vector<Case> LoadAllCases(const PackFiles& files, const Packs& packs);

// Runs the cases, and fails each policy of `files` that lacks a case that it stops or one that it lets pass. Throws
// InputError.
TestReport TestPacks(const PackFiles& files);

}  // namespace stateguard
