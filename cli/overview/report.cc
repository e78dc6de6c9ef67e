#include <iostream>

#include "cli/overview/changes.h"
#include "cli/overview/commands.h"
#include "cli/overview/page.h"
#include "cli/report/report.h"
#include "cli/scan/scan_input.h"
#include "policies/admit/message.h"
#include "policies/scan/inventory.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Json SummaryOfFinding(const Reported& item) {
  const Finding& finding = *item.ruling.finding;
  const std::string path = OneLine(finding.path.ToString(), 250);
  return {{"namespace", Text(At(item.object, "namespace"))},
          {"kind", Text(At(item.object, "kind"))},
          {"name", Text(At(item.object, "name"))},
          {"policy", finding.policy},
          {"category", finding.category},
          {"verdict", NameOf(item.ruling.verdict)},
          {"what", Concat(path, path.empty() ? "" : ": ", finding.change)},
          {"why", Why(item.ruling)},
          {"fix", finding.remedy}};
}

Json SummaryOfDatabase(const StoredData& data) {
  Json saved_by = Json::array();
  for (const auto& [name, holds] :
       {std::pair("protect", data.is_protected), {"trash", data.is_trashed}, {"retain", data.is_retained}}) {
    if (holds) saved_by.push_back(name);
  }
  return {{"namespace", data.ns},
          {"kind", data.kind},
          {"name", data.name},
          {"mode", NameOf(data.mode)},
          {"engine", data.engine},
          {"version", data.version},
          {"bytes", static_cast<int64_t>(data.bytes)},
          {"pvcs", data.claims},
          {"ready", data.wanted ? Json(data.ready) : Json()},
          {"wanted", data.wanted ? Json(*data.wanted) : Json()},
          {"savedBy", saved_by},
          {"disposable", data.is_disposable},
          {"exposed", data.is_exposed},
          {"changes", Json::array()},
          {"findings", Json::array()}};
}

Json Overview(const ReportCommand& command) {
  ScanInput input(command.scan);
  const Time since = Now() - command.since;
  Json page = {
      {"generated", FormatTime(Now())}, {"scope", input.ns},        {"since", FormatTime(since)}, {"history", false},
      {"databases", Json::array()},     {"changes", Json::array()}, {"findings", Json::array()}};
  const ScanResult scan = ScanAll(input);
  // A change or a finding about a workload, a PVC or a PV belongs to the database that has it.
  std::map<std::string, size_t> holders;
  for (const StoredData& data : StoredDataIn(*input.chosen.catalog, {&input.objects, &scan.facts, Now()}, input.ns)) {
    for (const std::string& part : data.parts) holders[part] = page["databases"].size();
    page["databases"].push_back(SummaryOfDatabase(data));
  }
  const auto file = [&](const char* list, Json item) {
    const auto holder = holders.find(PartKey(Text(item["kind"]), Text(item["namespace"]), Text(item["name"])));
    (holder == holders.end() ? page : page["databases"][holder->second])[list].push_back(std::move(item));
  };
  for (const Reported& item : scan.report.findings) file("findings", SummaryOfFinding(item));
  try {
    const auto changes = input.cluster ? ReadChanges(*input.cluster, input.ns, since) : std::nullopt;
    page["history"] = changes.has_value();
    for (const Json& change : changes.value_or(std::vector<Json>())) file("changes", SummaryOfChange(change));
  } catch (const std::runtime_error& error) {
    input.unread.insert(error.what());
  }
  page["unread"] = input.unread;
  return page;
}

// Within a script element, the browser would take "</script>" or "<!--" in a user's text for markup.
std::string SafeInHtml(std::string_view json) {
  std::string text;
  text.reserve(json.size());
  for (const char c : json) {
    switch (c) {
      case '<': text += "\\u003c"; break;
      case '>': text += "\\u003e"; break;
      case '&': text += "\\u0026"; break;
      default: text += c;
    }
  }
  return text;
}

}  // namespace

int Run(const ReportCommand& command) {
  const Json overview = Overview(command);
  if (command.output == "json") {
    std::cout << Dump(overview, 2) << "\n";
    return kExitOk;
  }
  constexpr std::string_view kPlaceholder = R"("REPORT_DATA")";
  const std::string_view page = ReportPage();
  const size_t at = page.find(kPlaceholder);
  std::cout << page.substr(0, at) << SafeInHtml(Dump(overview)) << page.substr(at + kPlaceholder.size());
  return kExitOk;
}

}  // namespace stateguard
