#include <iomanip>
#include <iostream>

#include "cli/common/unguarded.h"
#include "cli/status/command.h"
#include "cli/status/survey.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Prints a label and its first few lines.
void PrintRow(std::string_view label, std::vector<std::string> lines, const char* if_none = "none") {
  constexpr size_t kMaxLines = 6;
  constexpr int kWidth = 16;
  if (lines.size() > kMaxLines) {
    lines[kMaxLines - 1] = Concat("and ", std::to_string(lines.size() - kMaxLines + 1), " more; see --output json");
    lines.resize(kMaxLines);
  }
  if (lines.empty()) lines.emplace_back(if_none);
  for (const std::string& line : lines)
    std::cout << std::left << std::setw(kWidth) << std::exchange(label, "") << Printable(line) << "\n";
}

std::vector<std::string> Each(const Json& list, const std::function<std::string(const Json&)>& word) {
  std::vector<std::string> lines;
  for (const Json& item : Items(list)) lines.push_back(word(item));
  return lines;
}

std::vector<std::string> CertificateLines(const Json& status) {
  std::vector<std::string> lines;
  for (const auto& [key, what] : {std::pair("certificateExpires", "expires "), {"caExpires", "its CA expires "}}) {
    const auto expiry = ParseTime(Text(At(status, key)));
    if (expiry)
      lines.push_back(Concat(what, FormatTime(*expiry), *expiry > Now() ? ", in " + FormatSpan(*expiry - Now()) : ""));
  }
  return lines;
}

std::vector<std::string> ModeLines(const Json& status) {
  constexpr size_t kMaxBytes = 100;
  std::map<std::string_view, std::vector<std::string>> by_mode;
  for (const auto& [ns, mode] : Members(At(status, "namespaces"))) by_mode[Text(mode)].push_back(ns);
  std::vector<std::string> lines;
  lines.reserve(by_mode.size());
  for (const auto& [mode, names] : by_mode)
    lines.push_back(Concat(mode, " (", std::to_string(names.size()), "): ", OneLine(Join(names, ", "), kMaxBytes)));
  return lines;
}

std::string TrashLine(const Json& trash) {
  const auto count = [&](const char* key) { return static_cast<size_t>(Integer(At(trash, key)).value_or(0)); };
  const auto keep_for = Text(At(trash, "keepFor"));
  return Concat(keep_for.empty() ? "off" : Concat("keeps PVs for ", keep_for), "; holds ",
                Counted(count("volumes"), "PV"),
                count("bytes") == 0 ? "" : ", " + FormatBytes(static_cast<double>(count("bytes"))),
                count("overdue") == 0 ? "" : Concat("; ", std::to_string(count("overdue")), " past their time"));
}

void PrintStatus(const Json& status) {
  const auto kind = [](const Json& one) {
    return Concat(Text(one["kind"]), ".", Text(one["group"]), " (", ScalarText(one["objects"]), ")",
                  one["pack"].is_null() ? "" : Concat(", pack ", Text(one["pack"])));
  };
  const auto as_is = [](const Json& text) { return std::string(Text(text)); };
  std::string answer =
      status["answers"].is_null() ? "; you lack the right to ask whether it answers" : ", and not answering";
  if (status["answers"] == true) answer = Concat(", and version ", Text(At(status, "server", "version")), " answers");
  PrintRow("Webhooks", {status["registered"] == true ? "registered" + answer : "not registered"});
  PrintRow("Certificate", CertificateLines(status), "unknown");
  if (const auto callers = Text(At(status, "server", "callers")); !callers.empty())
    PrintRow("Callers", {std::string(callers)});
  PrintRow("Modes", ModeLines(status));
  PrintRow("Mistyped", Each(status["mistyped"], [](const Json& one) {
             return Concat(Text(one["object"]), ": ", Text(one["key"]), "=", Text(one["value"]), "; did you mean ",
                           Text(one["meant"]), "?");
           }));
  PrintRow("Overrides", Each(status["overrides"], [](const Json& one) {
             return Concat(Text(one["object"]), ": ", Text(one["policies"]), " until ", Text(one["until"]));
           }));
  PrintRow("Held restarts", Each(status["heldRestarts"], [](const Json& one) {
             return Concat(Text(one["object"]), ", last at ", Text(one["last"]));
           }));
  PrintRow("Trash", {status.contains("trash") && status["answers"] == true ? TrashLine(status["trash"]) : "unknown"});
  PrintRow("Guarded kinds", Each(status["guardedKinds"], kind), "no custom ones");
  PrintRow("Not guarded", Each(status["unguardedKinds"], kind));
  if (!status["unread"].empty()) PrintRow("Could not read", Each(status["unread"], as_is));
  PrintRow("Problems", Each(status["problems"], as_is), status["answers"].is_null() ? "unknown" : "none");
  if (!status["unguardedKinds"].empty()) std::cout << "\n" << HowToGuard(status["unguardedKinds"]);
}

}  // namespace

int Run(const StatusCommand& command) {
  const ClusterAccess access = command.cluster.Access();
  Cluster cluster(access);
  const Json status = SurveyCluster(cluster, access.ns);
  if (command.output == "json") {
    std::cout << Dump(status, 2) << "\n";
  } else {
    PrintStatus(status);
  }
  if (!status["problems"].empty()) return kExitDenied;
  return status["answers"].is_null() ? kExitBadInput : kExitOk;
}

}  // namespace stateguard
