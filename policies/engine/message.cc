#include "policies/engine/message.h"

#include "policies/core/text.h"

namespace stateguard {
namespace {

constexpr size_t kMaxWarningBytes = 490;

std::string InOneLine(const Finding& finding) {
  return Concat(Headline(finding), ". ", Why(finding), " Fix: ", finding.remedy);
}

// Flux takes this word in a denial as its cue to delete the object and create it again. No pack uses it,
// but a name or a value can.
std::string WithoutForcingWords(std::string text) {
  constexpr std::string_view kWord = "immutable";
  for (size_t at = text.find(kWord); at != std::string::npos; at = text.find(kWord, at))
    text.replace(at, kWord.size(), "im-mutable");
  return text;
}

}  // namespace

std::string Headline(const Finding& finding) {
  constexpr size_t kMaxPathBytes = 250;
  const std::string path = OneLine(finding.path.ToString(), kMaxPathBytes);
  return Concat(path, path.empty() ? "" : ": ", finding.change, " (", finding.policy, finding.note.empty() ? "" : ", ",
                finding.note, ")");
}

std::string Why(const Finding& finding) {
  return Concat(finding.harm, finding.detail.empty() ? "" : " ", finding.detail);
}

std::string DenialMessage(const Decision& decision) {
  const Findings& findings = decision.findings;
  const size_t total = findings.size() + decision.omitted;
  const size_t listed = std::min(findings.size(), kMaxListedFindings);
  std::vector<std::string> lines = {Concat(decision.subject, ": ", Counted(total, "problem"))};
  for (size_t i = 0; i < listed; ++i) {
    const Finding& finding = findings[i];
    lines.push_back(Concat(Headline(finding), finding.verdict == Verdict::kDeny ? "" : " [warning]"));
    if (i + 1 < listed && Why(findings[i + 1]) == Why(finding) && findings[i + 1].remedy == finding.remedy) continue;
    lines.push_back("  Why: " + Why(finding));
    lines.push_back("  Fix: " + finding.remedy);
  }
  if (total > listed) lines.push_back(Concat("and ", std::to_string(total - listed), " more"));
  lines.insert(lines.end(), decision.hints.begin(), decision.hints.end());
  return WithoutForcingWords(Join(lines, "\n"));
}

std::vector<std::string> Warnings(const Decision& decision) {
  std::vector<std::string> warnings;
  for (const Finding& finding : decision.findings) {
    if (decision.verdict == Verdict::kDeny || finding.verdict != Verdict::kWarn) continue;
    // A finding without a path is about the whole object, and kubectl does not say which that is.
    const std::string subject = finding.path.steps().empty() ? decision.subject + ": " : "";
    warnings.push_back(OneLine(subject + InOneLine(finding), kMaxWarningBytes));
  }
  const size_t omitted = warnings.empty() ? 0 : decision.omitted;
  for (const Gap& gap : decision.gaps) {
    if (decision.quiet || gap.error.empty()) continue;
    warnings.push_back(
        OneLine(Concat("stateguard could not check ", gap.policy, ": reading ", gap.what, " failed: ", gap.error),
                kMaxWarningBytes));
  }
  if (const size_t total = warnings.size() + omitted; total > kMaxListedFindings) {
    warnings.resize(std::min(warnings.size(), kMaxListedFindings));
    warnings.push_back(Concat("and ", std::to_string(total - warnings.size()), " more"));
  }
  return warnings;
}

std::string EventMessage(const Decision& decision) {
  constexpr size_t kMaxEventBytes = 1024;
  const size_t others = decision.findings.size() + decision.omitted - 1;
  const std::string more = others == 0 ? "" : Concat(" (and ", std::to_string(others), " more)");
  const std::string hints = decision.hints.empty() ? "" : " " + Join(decision.hints, " ");
  return OneLine(Concat(decision.subject, ": ", InOneLine(decision.findings.front()), more, hints), kMaxEventBytes);
}

std::vector<std::string> PoliciesOf(const Decision& decision) {
  std::vector<std::string> ids;
  for (const Finding& finding : decision.findings) {
    if (!Contains(ids, finding.policy)) ids.push_back(finding.policy);
  }
  return ids;
}

}  // namespace stateguard
