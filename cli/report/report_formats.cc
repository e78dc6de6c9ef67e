#include "cli/report/report_formats.h"

#include "cli/common/terminal.h"
#include "cli/report/markdown.h"
#include "cli/report/sarif.h"
#include "policies/admit/message.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string ToText(const Report& report) {
  std::string text;
  for (const Reported& item : report.findings) text += Described(item, Painted(item.ruling.verdict)) + "\n";
  return text + report.Summary();
}

std::string XmlText(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += Contains(std::string_view("<>&\"'"), c) ? Concat("&#", std::to_string(c), ";") : std::string(1, c);
  return escaped;
}

std::string ToJunit(const Report& report, Verdict failing) {
  std::string cases;
  size_t failures = 0;
  for (const Reported& item : report.findings) {
    const std::string text = XmlText(Described(item, NameOf(item.ruling.verdict)));
    const std::string headline = XmlText(Headline(item.ruling));
    failures += Fails(item, failing) ? 1 : 0;
    cases += Concat("    <testcase classname=\"", XmlText(item.subject), "\" name=\"", headline, "\" file=\"",
                    XmlText(Printable(item.repo_path)), "\" line=\"", std::to_string(item.line), "\">",
                    Fails(item, failing) ? Concat("<failure message=\"", headline, "\">", text, "</failure>")
                                         : Concat("<system-out>", text, "</system-out>"),
                    "</testcase>\n");
  }
  // Some readers treat a suite without a test case as broken, so there is always one.
  cases += Concat(R"(    <testcase classname="stateguard" name="summary"><system-out>)", XmlText(report.Summary()),
                  "</system-out></testcase>\n");
  return Concat(R"(<?xml version="1.0" encoding="UTF-8"?>)", "\n<testsuites>\n",
                R"(  <testsuite name="stateguard" tests=")", std::to_string(report.findings.size() + 1),
                "\" failures=\"", std::to_string(failures), "\">\n", cases, "  </testsuite>\n</testsuites>\n");
}

Json ToCodeQuality(const Report& report) {
  constexpr std::array kSeverities = {"info", "minor", "critical"};
  Json issues = Json::array();
  for (const Reported& item : report.findings) {
    const Ruling& ruling = item.ruling;
    issues.push_back({{"check_name", ruling.finding->policy},
                      {"description", Concat(item.subject, ": ", InOneLine(ruling))},
                      {"fingerprint", Digest(Concat(item.repo_path, item.subject, Headline(ruling)))},
                      {"severity", kSeverities.at(static_cast<size_t>(ruling.verdict))},
                      {"location", {{"path", item.repo_path}, {"lines", {{"begin", item.line}}}}}});
  }
  for (const Unchecked& gap : report.unchecked) {
    issues.push_back({{"check_name", "not-checked"},
                      {"description", "Not checked: " + gap.Text()},
                      {"fingerprint", Digest(gap.Text())},
                      {"severity", "info"},
                      {"location", {{"path", gap.file}, {"lines", {{"begin", 1}}}}}});
  }
  return issues;
}

}  // namespace

bool Fails(const Reported& item, Verdict failing) {
  return item.ruling.verdict >= failing && item.ruling.reason != Ruling::Reason::kPlanned &&
         item.ruling.reason != Ruling::Reason::kOverridden;
}

std::string FormatReport(const Report& report, std::string_view format, Verdict failing) {
  if (format == "text") return ToText(report);
  if (format == "markdown") return ToMarkdown(report);
  if (format == "junit") return ToJunit(report, failing);
  if (format == "gitlab") return Dump(ToCodeQuality(report), 2) + "\n";
  return Dump(format == "json" ? report.ToJson() : ToSarif(report), 2) + "\n";
}

}  // namespace stateguard
