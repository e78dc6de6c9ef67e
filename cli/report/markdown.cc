#include "cli/report/markdown.h"

#include "policies/admit/message.h"
#include "policies/values/text.h"
#include "server/kube/api_client.h"

namespace stateguard {
namespace {

using Group = std::vector<const Reported*>;

// The fence is longer than any run of backticks in the text, so nothing can end it early.
std::string Fenced(const std::string& text) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return Concat(fence, "text\n", text, fence, "\n\n");
}

// The encoded path is the label too, so a file's name cannot act as markup.
std::string LinkTo(const Reported& item, const std::string& base) {
  std::vector<std::string> segments = Split(item.repo_path, '/');
  std::ranges::transform(segments, segments.begin(), [](const std::string& segment) { return UrlEncoded(segment); });
  const std::string path = Join(segments, "/");
  const std::string line = std::to_string(item.line);
  return Concat("[`", path, ":", line, "`](", base, base.ends_with('/') ? "" : "/", path, "#L", line, ")");
}

std::vector<Group> GroupsOf(const Report& report) {
  std::vector<Group> groups;
  std::map<std::tuple<Verdict, std::string, std::string>, size_t> positions;
  for (const Reported& item : report.findings) {
    const Finding& finding = *item.ruling.finding;
    const auto [entry, is_new] =
        positions.try_emplace({item.ruling.verdict, finding.policy, finding.harm}, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(&item);
  }
  std::ranges::stable_sort(groups, std::greater(), [](const Group& group) { return group.front()->ruling.verdict; });
  return groups;
}

std::string Section(const Group& group, const std::string& link_base) {
  constexpr size_t kMaxListed = 20;
  constexpr std::array kLabels = {"Note", "Warning", "Denied"};
  const Ruling& ruling = group.front()->ruling;
  std::string body = Described(*group.front(), NameOf(ruling.verdict));
  std::set<std::string> links;
  for (const Reported* item : std::span(group).first(std::min(group.size(), kMaxListed))) {
    if (!link_base.empty()) links.insert(LinkTo(*item, link_base));
    if (item != group.front())
      body += Concat("Also ", Printable(item->file), ":", std::to_string(item->line), ": ", item->subject, ": ",
                     Headline(item->ruling), "\n");
  }
  if (group.size() > kMaxListed) body += Concat("And ", std::to_string(group.size() - kMaxListed), " more.\n");
  return Concat("<details", ruling.denies() ? " open" : "", "><summary><b>",
                kLabels.at(static_cast<size_t>(ruling.verdict)), "</b> by <code>", ruling.finding->policy,
                "</code>: ", Counted(group.size(), "finding"), "</summary>\n\n", Join(links, ", "),
                links.empty() ? "" : "\n\n", Fenced(body), "</details>\n\n");
}

std::string_view TitleOf(const Report& report) {
  if (report.verdict() == Verdict::kDeny) return "this change would harm a database";
  if (!report.errors.empty()) return "this change is broken";
  if (report.verdict() == Verdict::kWarn) return "warnings";
  return report.unchecked.empty() ? "nothing to stop" : "not all of this change was checked";
}

}  // namespace

std::string ToMarkdown(const Report& report) {
  // A pull-request comment may have at most 65,536 characters.
  constexpr size_t kMaxBytes = 45'000;
  constexpr size_t kMaxClosingBytes = 10'000;
  std::string text = Concat("### stateguard: ", TitleOf(report), "\n\n", report.Totals(), "\n\n");
  size_t left_out = 0;
  for (const Group& group : GroupsOf(report)) {
    const std::string section = Section(group, report.link_base);
    if (text.size() + section.size() > kMaxBytes) {
      left_out += group.size();
    } else {
      text += section;
    }
  }
  if (left_out > 0) text += Concat("And ", std::to_string(left_out), " more.\n\n");
  std::string closing = report.Summary();
  // The last line has the totals, which stand at the top.
  closing.resize(closing.size() - report.Totals().size() - 1);
  if (closing.size() > kMaxClosingBytes)
    closing = closing.substr(0, closing.rfind('\n', kMaxClosingBytes) + 1) + "And more.\n";
  return closing.empty() ? text : text + Fenced(closing);
}

}  // namespace stateguard
