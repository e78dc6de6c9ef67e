#include "cli/report/report.h"

#include "policies/admit/message.h"
#include "policies/values/text.h"

namespace stateguard {

std::string Described(const Reported& item, std::string_view level) {
  std::string text =
      Concat(Printable(item.file), ":", std::to_string(item.line), ": ", level, ": ", item.subject, "\n  ",
             Headline(item.ruling), "\n  Why: ", Why(item.ruling), "\n  Fix: ", Fix(item.ruling), "\n");
  for (const std::string& hint : item.hints) text += Concat("  ", Printable(hint), "\n");
  return text;
}

std::string Unchecked::Text() const { return Printable(Concat(file, ": ", what, " ", remedy)); }

std::span<Reported> Report::Add(const Decision& decision) {
  const size_t first = findings.size();
  for (const Ruling& ruling : decision.rulings) {
    if (ruling.verdict != Verdict::kAllow || ruling.reason == Ruling::Reason::kAuditMode)
      findings.push_back({ruling, Printable(decision.subject), decision.involved});
  }
  // Denials are sorted first, so their count gives the position of the last one.
  const auto denials = std::ranges::count_if(decision.rulings, &Ruling::denies);
  if (!decision.hints.empty() && denials > 0) findings[first + static_cast<size_t>(denials) - 1].hints = decision.hints;
  omitted += decision.omitted;
  for (const Gap& gap : decision.gaps) {
    if (!gap.failed()) {
      skipped.insert(gap.policy);
    } else {
      unread.insert(Printable(Concat(gap.what, ": ", gap.error)));
    }
  }
  return std::span(findings).subspan(first);
}

Verdict Report::verdict() const {
  Verdict worst = unread.empty() ? Verdict::kAllow : Verdict::kWarn;
  for (const Reported& item : findings) worst = std::max(worst, item.ruling.verdict);
  return worst;
}

Json Report::ToJson() const {
  Json list = Json::array();
  for (const Reported& item : findings) {
    const Ruling& ruling = item.ruling;
    const Finding& finding = *ruling.finding;
    Json entry = {
        {"policy", finding.policy},        {"category", finding.category}, {"verdict", NameOf(ruling.verdict)},
        {"path", finding.path.ToString()}, {"change", finding.change},     {"harm", Why(ruling)},
        {"remedy", Fix(ruling)},           {"dataLoss", finding.data_loss}};
    for (const char* key : {"apiVersion", "kind", "namespace", "name"}) entry[key] = Text(At(item.object, key));
    if (ruling.reason != Ruling::Reason::kNone) entry["note"] = NoteOf(ruling);
    if (!item.hints.empty()) entry["hints"] = item.hints;
    if (!item.file.empty()) entry.update({{"file", item.file}, {"line", item.line}});
    list.push_back(std::move(entry));
  }
  Json gaps = Json::array();
  for (const auto& [file, what, remedy] : unchecked)
    gaps.push_back({{"file", file}, {"what", what}, {"remedy", remedy}});
  return {{"verdict", NameOf(verdict())}, {"objects", objects}, {"findings", list},
          {"omitted", omitted},           {"skipped", skipped}, {"unread", unread},
          {"passedOver", skipped_inputs}, {"unchecked", gaps},  {"errors", errors}};
}

std::string Report::Summary() const {
  std::string text;
  if (omitted > 0) text += Concat("and ", std::to_string(omitted), " more\n");
  for (const std::string& what : unread) text += Concat("Could not read ", what, "\n");
  for (const std::string& error : errors) text += Concat("Error: ", error, "\n");
  for (const Unchecked& gap : unchecked) text += Concat("Not checked: ", gap.Text(), "\n");
  std::vector<std::string> counts;
  counts.reserve(skipped_inputs.size());
  for (const auto& [what, count] : skipped_inputs) counts.push_back(Concat(what, " (", std::to_string(count), ")"));
  if (!counts.empty()) text += Concat("Skipped: ", Join(counts, ", "), "\n");
  if (!skipped.empty())
    text += Concat("Skipped in whole or in part, for want of a cluster: ", Join(skipped, ", "), "\n");
  return Concat(text, Totals(), "\n");
}

std::string Report::Totals() const {
  const auto denied =
      static_cast<size_t>(std::ranges::count_if(findings, [](const Reported& item) { return item.ruling.denies(); }));
  return Concat(Counted(objects, "object"), " checked: ", Counted(denied, "problem"), ", ",
                Counted(findings.size() - denied, "warning"), ".",
                unchecked.empty() ? "" : Concat(" ", Counted(unchecked.size(), "part"), " not checked."),
                errors.empty() ? "" : Concat(" ", Counted(errors.size(), "error"), "."));
}

}  // namespace stateguard
