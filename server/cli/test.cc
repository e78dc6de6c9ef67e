#include <iostream>

#include "policies/core/error.h"
#include "policies/core/text.h"
#include "policies/engine/case_runner.h"
#include "server/cli/commands.h"

namespace stateguard {

int Run(const TestCommand& command) {
  const PackFiles files = command.paths.empty() ? BuiltInPackFiles(true) : ReadPackFiles(command.paths);
  if (files.packs.empty() && files.cases.empty())
    throw InputError("found no pack and no cases in " + command.paths.front().string());
  const TestReport report = TestPacks(files);
  for (const std::string& failure : report.failures) std::cout << "FAIL " << failure << "\n";
  for (const std::string& path : report.unmatched_paths) std::cout << "NOTE " << path << "; is it a typo?\n";
  std::cout << Counted(report.cases, "case") << ", " << Counted(report.failures.size(), "failure") << ".\n";
  return report.failures.empty() ? kExitOk : kExitDenied;
}

}  // namespace stateguard
