#include <iostream>

#include "cli/packs/command.h"
#include "policies/cases/case_runner.h"
#include "policies/cases/mutation.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void PrintEdits(const PackFiles& files) {
  for (const Case& test : LoadAllCases(files, LoadPacks(files.packs))) {
    std::cout << Dump({{"policy", test.policy},
                       {"name", test.name},
                       {"where", test.where},
                       {"operation", NameOf(test.edit.operation)},
                       {"subresource", test.edit.subresource},
                       {"old", test.edit.old_object},
                       {"new", test.edit.new_object},
                       {"cluster", test.cluster}})
              << "\n";
  }
}

}  // namespace

int Run(const TestCommand& command) {
  const PackFiles files = command.paths.empty() ? BuiltInPackFiles(true) : ReadPackFiles(command.paths);
  if (files.packs.empty() && files.cases.empty())
    throw InputError("found no pack and no cases in " + command.paths.front().string());
  if (command.print_edits) {
    PrintEdits(files);
    return kExitOk;
  }
  const TestReport report = TestPacks(files);
  for (const std::string& failure : report.failures) std::cout << "FAIL " << failure << "\n";
  for (const std::string& path : report.unmatched_paths) std::cout << "NOTE " << path << "; is it a typo?\n";
  std::cout << Counted(report.cases, "case") << ", " << Counted(report.failures.size(), "failure") << ".\n";
  if (!report.failures.empty()) return kExitDenied;
  if (!command.mutate) return kExitOk;
  const MutationReport mutation = MutatePacks(files);
  for (const std::string& clause : mutation.untested) std::cout << "UNTESTED " << clause << "\n";
  std::cout << Counted(mutation.clauses, "clause") << ", " << mutation.untested.size() << " that no case depends on.\n";
  return mutation.untested.empty() ? kExitOk : kExitDenied;
}

}  // namespace stateguard
