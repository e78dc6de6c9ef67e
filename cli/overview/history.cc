#include <iostream>

#include "cli/common/terminal.h"
#include "cli/overview/changes.h"
#include "cli/overview/commands.h"
#include "policies/history/change.h"
#include "policies/values/error.h"

namespace stateguard {
namespace {

bool IsAskedFor(const HistoryCommand& command, const Json& change) {
  const Json& spec = At(change, "spec");
  const size_t slash = command.target.find('/');
  const bool is_of_target =
      command.target.empty() || (NamesKind(command.target.substr(0, slash), Text(At(spec, "object", "kind"))) &&
                                 Text(At(spec, "object", "name")) == command.target.substr(slash + 1));
  const bool is_denied = At(spec, "verdict") == "deny" || At(spec, "enforce") == "deny";
  const bool has_failed = IsBad(OutcomeOf(change)) || !At(change, "status", "failed").is_null();
  return is_of_target &&
         ((!command.denied && !command.failed) || (command.denied && is_denied) || (command.failed && has_failed));
}

std::string AnswerInWords(const Json& spec) {
  if (At(spec, "verdict") == "deny") {
    const int64_t count = Integer(At(spec, "count")).value_or(1);
    return count > 1 ? Concat("denied ", std::to_string(count), " times") : "denied";
  }
  if (At(spec, "enforce") == "deny") return "enforce would deny";
  return At(spec, "verdict") == "warn" ? "warned" : "allowed";
}

void PrintChange(const Json& change) {
  constexpr size_t kMaxFields = 4;
  const Json& spec = At(change, "spec");
  std::cout << Printable(Concat(Text(At(spec, "time")), "  ", Text(At(spec, "operation")), " ",
                                Text(At(spec, "object", "kind")), " ", NamespaceOf(change), "/",
                                Text(At(spec, "object", "name")), " by ", Text(At(spec, "user")), ": ",
                                AnswerInWords(spec)))
            << "\n";
  const auto print = [](std::string_view label, std::string_view text) {
    std::cout << "  " << label << Printable(Trim(text)) << "\n";
  };
  if (const std::string fields = DescribeFields(change, kMaxFields); !fields.empty()) print("Changed: ", fields);
  for (const Json& finding : Items(At(spec, "findings"))) print("Finding: ", Text(At(finding, "message")));
  if (const Json& failed = At(change, "status", "failed"); failed.is_object())
    print("At first: ", Concat(Text(At(failed, "outcome")), ". ", Text(At(failed, "message"))));
  if (At(spec, "verdict") != "deny")
    print("Outcome: ", Concat(NameOf(OutcomeOf(change)), ". ", Text(At(change, "status", "message"))));
}

}  // namespace

int Run(const HistoryCommand& command) {
  if (!command.target.empty() && !Contains(command.target, '/'))
    throw InputError("name the object as KIND/NAME, such as statefulset/db");
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  const std::string ns = command.all_namespaces ? "" : access.ns;
  auto changes = ReadChanges(cluster, ns, command.since.count() == 0 ? Time() : Now() - command.since);
  if (!changes) throw InputError("the history is off, since the CRD changes.stateguard.dev is not installed");
  std::erase_if(*changes, [&](const Json& change) { return !IsAskedFor(command, change); });
  if (command.output == "json") {
    Json summaries = Json::array();
    for (const Json& change : *changes) summaries.push_back(SummaryOfChange(change));
    std::cout << Dump({{"changes", summaries}}, 2) << "\n";
    return kExitOk;
  }
  for (const Json& change : *changes) PrintChange(change);
  if (changes->empty()) std::cout << "No such change is recorded" << (ns.empty() ? "" : " in namespace " + ns) << ".\n";
  return kExitOk;
}

}  // namespace stateguard
