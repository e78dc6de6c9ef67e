#include <iostream>

#include "cli/common/terminal.h"
#include "cli/common/unguarded.h"
#include "cli/report/report.h"
#include "cli/scan/policy_reports.h"
#include "cli/scan/scan_input.h"
#include "policies/admit/message.h"
#include "policies/scan/exposure.h"
#include "policies/scan/scan.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the unguarded kinds as entries for the setting genericResources.
Json UnguardedKinds(const ScanResult& scan, ScanInput& input) {
  Json kinds = Json::array();
  for (const auto& [type, count] : scan.unguarded) {
    std::string ignored;
    const auto resolved =
        input.cluster ? input.cluster->Resolve(type, Clock::now() + std::chrono::seconds(20), ignored) : std::nullopt;
    kinds.push_back({{"group", type.group},
                     {"kind", type.kind},
                     {"resource", resolved ? Json(resolved->resource) : Json()},
                     {"statefulSets", count}});
  }
  return kinds;
}

void PrintTable(const Report& report) {
  size_t subject_width = 0;
  size_t policy_width = 0;
  for (const Reported& item : report.findings) {
    subject_width = std::max(subject_width, item.subject.size());
    policy_width = std::max(policy_width, item.ruling.finding->policy.size());
  }
  const auto padded = [](std::string text, size_t width) {
    return text.append(std::max(width, text.size()) - text.size() + 2, ' ');
  };
  if (!report.findings.empty())
    std::cout << "LEVEL  " << padded("OBJECT", subject_width) << padded("POLICY", policy_width) << "FINDING\n";
  for (const Reported& item : report.findings) {
    const Finding& finding = *item.ruling.finding;
    std::cout << Painted(item.ruling.verdict) << "   " << padded(item.subject, subject_width)
              << padded(finding.policy, policy_width) << OneLine(finding.path.ToString(), 250) << ": " << finding.change
              << "\n       Why: " << Why(item.ruling) << "\n       Fix: " << finding.remedy << "\n";
  }
  if (!report.findings.empty()) std::cout << "\n";
}

std::string_view NoteOn(Exposed::Label label) {
  switch (label) {
    case Exposed::Label::kItself: break;
    case Exposed::Label::kItsClaims: return " (label its PVCs, since stateguard does not read this kind)";
    case Exposed::Label::kNothing: return " (neither helps while stateguard leaves this namespace alone)";
  }
  return "";
}

void PrintExposed(const std::vector<Exposed>& all) {
  constexpr size_t kMaxListed = 20;
  if (all.empty()) return;
  std::cout << "One delete would erase these. Label them " << kProtectSwitch << "=true, or switch the trash on:\n";
  for (const Exposed& one : std::span(all).first(std::min(all.size(), kMaxListed)))
    std::cout << "  " << Printable(Concat(one.kind, " ", one.ns, "/", one.name)) << ": " << Counted(one.claims, "PVC")
              << ", " << FormatBytes(one.bytes) << NoteOn(one.label) << "\n";
  if (all.size() > kMaxListed) std::cout << "  and " << all.size() - kMaxListed << " more; see --output json\n";
  std::cout << "\n";
}

std::string PublishReport(const Report& report, Cluster& cluster, const std::string& ns) {
  Publication publication{.only_namespace = ns, .is_complete = report.unread.empty()};
  for (const Reported& item : report.findings)
    publication.results[ScalarText(At(item.object, "namespace"))].push_back(
        PolicyResultOf(item.ruling, item.object, Now()));
  return Publish(cluster, std::move(publication));
}

}  // namespace

int Run(const ScanCommand& command) {
  ScanInput input(command);
  const auto& catalog = input.chosen.catalog;
  const ScanResult scan = ScanAll(input);
  const Report& report = scan.report;
  const std::vector<Exposed> exposed = FindExposed(*catalog, {&input.objects, &scan.facts, Now()}, input.ns);
  const Json unguarded = UnguardedKinds(scan, input);
  if (command.output == "json") {
    Json json = report.ToJson();
    json["unguarded"] = unguarded;
    json["unprotected"] = Json::array();
    for (const Exposed& one : exposed) {
      json["unprotected"].push_back({{"kind", one.kind},
                                     {"namespace", one.ns},
                                     {"name", one.name},
                                     {"claims", one.claims},
                                     {"bytes", static_cast<int64_t>(one.bytes)}});
    }
    std::cout << Dump(json, 2) << "\n";
  } else {
    PrintTable(report);
    PrintExposed(exposed);
    if (!unguarded.empty()) std::cout << HowToGuard(unguarded) << "\n";
    std::cout << report.Summary();
  }
  if (command.publish && input.cluster) std::cerr << PublishReport(report, *input.cluster, input.ns) << "\n";
  return report.verdict() == Verdict::kDeny && !command.exit_zero ? kExitDenied : kExitOk;
}

}  // namespace stateguard
