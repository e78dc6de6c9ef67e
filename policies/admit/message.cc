#include "policies/admit/message.h"

#include <set>

#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr size_t kMaxWarningBytes = 490;

// Flux takes these words in a denial as its cue to delete the object and create it again. No pack uses them, but a
// user's value can contain them.
std::string WithoutForcingWords(std::string text) {
  for (const std::string_view words : {"is immutable", "immutable field"}) {
    for (size_t at = text.find(words); at != std::string::npos; at = text.find(words, at))
      text.insert(text.find("mutable", at), "-");
  }
  return text;
}

std::string Sentences(std::vector<std::string> sentences) {
  std::erase(sentences, "");
  return Join(sentences, " ");
}

std::string NameProtection(const Ruling& ruling) {
  const bool is_protected = ruling.reason == Ruling::Reason::kProtected;
  return is_protected ? Concat(ruling.finding->protected_by, " has the label ", kProtectSwitch, ".") : "";
}

// For a request that has been admitted, the line says what can still be done, and not what should have been done first.
std::string InOneLineAfterwards(const Ruling& ruling) {
  const Finding& finding = *ruling.finding;
  if (!finding.afterwards) return InOneLine(ruling);
  const std::string headline = Headline(ruling) + ".";
  // The restore command comes early, since a long line is truncated.
  if (!finding.trashed_claims.empty() && !finding.irreversible)
    return Sentences({headline, finding.fate, *finding.afterwards, finding.harm, finding.detail});
  return Sentences({headline, finding.harm, finding.irreversible ? "The trash cannot bring that back." : "",
                    finding.fate, *finding.afterwards, finding.detail});
}

// Records the PVCs that a finding mentions, and reports whether earlier warnings have already covered all of them.
bool Repeats(const Finding& finding, std::set<std::pair<std::string_view, std::string_view>>& told) {
  const size_t before = told.size();
  for (const Json& claim : finding.trashed_claims) told.emplace(NamespaceOf(claim), NameOf(claim));
  return !finding.trashed_claims.empty() && !finding.irreversible && told.size() == before;
}

}  // namespace

std::string_view NoteOf(const Ruling& ruling) {
  switch (ruling.reason) {
    using enum Ruling::Reason;
    case kNone: break;
    case kRepaired: return "repaired";
    case kLeftToKubernetes: return "left to Kubernetes";
    case kLookupFailed: return "a lookup failed";
    case kNamespaceUnread: return "its namespace could not be read";
    case kOwnerUnread: return "its owner could not be read";
    case kTooNew: return "newer than policiesAsOf";
    case kAuditMode: return "audit mode";
    case kWarnMode: return "warn mode";
    case kStrictMode: return "strict mode";
    case kProtected: return "protected";
    case kOverridden: return "overridden";
    case kPlanned: return "allowed as planned";
    case kRevert: return "it takes back a recent commit";
  }
  return "";
}

std::string Headline(const Ruling& ruling) {
  constexpr size_t kMaxPathBytes = 250;
  const Finding& finding = *ruling.finding;
  const std::string path = OneLine(finding.path.ToString(), kMaxPathBytes);
  const std::string_view note = NoteOf(ruling);
  return Concat(path, path.empty() ? "" : ": ", finding.change, " (", finding.policy, note.empty() ? "" : ", ", note,
                ")");
}

std::string Why(const Ruling& ruling) {
  const Finding& finding = *ruling.finding;
  return Sentences({finding.harm, finding.detail, finding.fate, NameProtection(ruling)});
}

std::string Fix(const Ruling& ruling) {
  const Finding& finding = *ruling.finding;
  if (ruling.reason != Ruling::Reason::kRepaired || !finding.repair) return finding.remedy;
  return Concat("stateguard stored ", Show(*finding.repair), " instead. Make the manifest say so too.");
}

std::string InOneLine(const Ruling& ruling) {
  return Concat(Headline(ruling), ". ", Why(ruling), " Fix: ", Fix(ruling));
}

std::string DenialMessage(const Decision& decision) {
  const Rulings& rulings = decision.rulings;
  const size_t total = rulings.size() + decision.omitted;
  const size_t listed = std::min(rulings.size(), kMaxListedFindings);
  std::vector<std::string> lines = {Concat(decision.subject, ": ", Counted(total, "problem"))};
  for (size_t i = 0; i < listed; ++i) {
    const Ruling& ruling = rulings[i];
    lines.push_back(Concat(Headline(ruling), ruling.denies() ? "" : " [warning]"));
    if (i + 1 < listed && Why(rulings[i + 1]) == Why(ruling) && Fix(rulings[i + 1]) == Fix(ruling)) continue;
    lines.push_back("  Why: " + Why(ruling));
    lines.push_back("  Fix: " + Fix(ruling));
  }
  if (total > listed) lines.push_back(Concat("and ", std::to_string(total - listed), " more"));
  lines.insert(lines.end(), decision.hints.begin(), decision.hints.end());
  return WithoutForcingWords(Join(lines, "\n"));
}

std::vector<std::string> Warnings(const Decision& decision) {
  constexpr size_t kMaxBytesInAll = kMaxWarningBytes * kMaxListedFindings;
  std::vector<std::string> warnings = decision.remarks;
  std::set<std::pair<std::string_view, std::string_view>> told;
  for (const Ruling& ruling : decision.rulings) {
    if (decision.verdict == Verdict::kDeny || ruling.verdict != Verdict::kWarn || Repeats(*ruling.finding, told))
      continue;
    // A finding without a path is about the whole object, so the warning names the object. kubectl does not.
    warnings.push_back((ruling.finding->path.steps().empty() ? decision.subject + ": " : "") +
                       InOneLineAfterwards(ruling));
  }
  const size_t omitted = warnings.empty() ? 0 : decision.omitted;
  for (const Gap& gap : decision.gaps) {
    if (!decision.quiet && gap.failed())
      warnings.push_back(
          Concat("stateguard could not check ", gap.policy, ": reading ", gap.what, " failed: ", gap.error));
  }
  const size_t total = warnings.size() + omitted;
  warnings.resize(std::min(warnings.size(), kMaxListedFindings));
  for (std::string& warning : warnings) warning = OneLineOfAdvice(warning, kMaxBytesInAll / warnings.size());
  if (total > warnings.size()) warnings.push_back(Concat("and ", std::to_string(total - warnings.size()), " more"));
  return warnings;
}

std::string EventMessage(const Decision& decision, bool with_hints) {
  constexpr size_t kMaxEventBytes = 1024;
  const size_t others = decision.rulings.size() + decision.omitted - 1;
  const std::string more = others == 0 ? "" : Concat(" (and ", std::to_string(others), " more)");
  const std::string would =
      decision.mode < Mode::kEnforce ? Concat("enforce would ", NameOf(decision.Enforced()), ": ") : "";
  const Ruling& first = decision.rulings.front();
  const std::string line = decision.verdict == Verdict::kDeny ? InOneLine(first) : InOneLineAfterwards(first);
  std::string message = OneLineOfAdvice(Concat(would, decision.subject, ": ", line, more), kMaxEventBytes);
  for (const std::string& hint : decision.hints) {
    if (with_hints && message.size() + hint.size() < kMaxEventBytes) message += " " + hint;
  }
  return message;
}

std::vector<std::string> Headlines(const Decision& decision) {
  std::vector<std::string> headlines;
  for (size_t i = 0; i < std::min(decision.rulings.size(), kMaxListedFindings); ++i)
    headlines.push_back(Headline(decision.rulings[i]));
  return headlines;
}

std::vector<std::string> PoliciesOf(const Decision& decision) {
  std::vector<std::string> ids;
  for (const Ruling& ruling : decision.rulings) {
    if (!Contains(ids, ruling.finding->policy)) ids.push_back(ruling.finding->policy);
  }
  return ids;
}

}  // namespace stateguard
