#include "cli/report/sarif.h"

#include <filesystem>

#include "policies/admit/message.h"
#include "policies/values/text.h"
#include "server/kube/api_client.h"

namespace stateguard {
namespace {

constexpr std::array kLevels = {"note", "warning", "error"};

// SARIF treats [text](target) in a message as a link, and {0} as a placeholder.
Json Message(std::string text) {
  for (size_t at = 0; (at = text.find("](", at)) != std::string::npos;) text.insert(++at, " ");
  for (size_t at = 0; (at = text.find_first_of("{}", at)) != std::string::npos; at += 2) text.insert(at, 1, text[at]);
  return {{"text", text}};
}

std::string UriOf(const std::string& file) {
  const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  std::vector<std::string> segments;
  for (const auto& segment : path.relative_path()) segments.push_back(UrlEncoded(segment.string()));
  return Concat(path.is_absolute() ? "file:///" : "", Join(segments, "/"));
}

}  // namespace

Json ToSarif(const Report& report) {
  Json rules = Json::array();
  Json results = Json::array();
  std::set<std::string> described;
  for (const Reported& item : report.findings) {
    const Ruling& ruling = item.ruling;
    const Finding& finding = *ruling.finding;
    if (described.insert(finding.policy).second) {
      rules.push_back({{"id", finding.policy},
                       {"shortDescription", Message(finding.harm)},
                       {"help", {{"text", "stateguard explain " + finding.policy}}}});
      if (!finding.category.empty()) rules.back()["properties"]["tags"] = Json::array({finding.category});
    }
    const Json location = {
        {"physicalLocation",
         {{"artifactLocation", {{"uri", UriOf(item.repo_path)}}}, {"region", {{"startLine", item.line}}}}}};
    results.push_back({{"ruleId", finding.policy},
                       {"level", kLevels.at(static_cast<size_t>(ruling.verdict))},
                       {"message", Message(Concat(item.subject, ": ", InOneLine(ruling)))},
                       {"locations", Json::array({location})}});
  }
  Json run = {{"tool", {{"driver", {{"name", "stateguard"}, {"version", STATEGUARD_VERSION}, {"rules", rules}}}}},
              {"results", results}};
  if (!report.skipped.empty() || !report.unread.empty() || !report.unchecked.empty() || !report.errors.empty()) {
    const Json notice = {{"level", "note"}, {"message", Message(report.Summary())}};
    run["invocations"] = Json::array(
        {{{"executionSuccessful", report.errors.empty()}, {"toolExecutionNotifications", Json::array({notice})}}});
  }
  return {
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}, {"runs", Json::array({run})}};
}

}  // namespace stateguard
