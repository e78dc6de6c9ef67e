#include "cli/report/report.h"

#include "policies/admit/message.h"
#include "policies/values/text.h"

namespace stateguard {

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
  return {{"verdict", NameOf(verdict())}, {"objects", objects}, {"findings", list},
          {"omitted", omitted},           {"skipped", skipped}, {"unread", unread},
          {"passedOver", skipped_inputs}};
}

std::string Report::Summary() const {
  std::string text;
  if (omitted > 0) text += Concat("and ", std::to_string(omitted), " more\n");
  for (const std::string& what : unread) text += Concat("Could not read ", what, "\n");
  std::vector<std::string> counts;
  counts.reserve(skipped_inputs.size());
  for (const auto& [what, count] : skipped_inputs) counts.push_back(Concat(what, " (", std::to_string(count), ")"));
  if (!counts.empty()) text += Concat("Skipped: ", Join(counts, ", "), "\n");
  if (!skipped.empty())
    text += Concat("Skipped in whole or in part, for want of a cluster: ", Join(skipped, ", "), "\n");
  const auto denied =
      static_cast<size_t>(std::ranges::count_if(findings, [](const Reported& item) { return item.ruling.denies(); }));
  return Concat(text, Counted(objects, "object"), " checked: ", Counted(denied, "problem"), ", ",
                Counted(findings.size() - denied, "warning"), ".\n");
}

}  // namespace stateguard
