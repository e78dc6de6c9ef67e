#include "cli/scan/policy_reports.h"

#include <set>
#include <span>

#include "policies/admit/message.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr const char* kManagedBy = "app.kubernetes.io/managed-by";
// With these limits, a report stays well below the size that etcd accepts.
constexpr size_t kMaxResults = 250;
constexpr size_t kMaxMessageBytes = 2000;

Deadline ReportDeadline() { return Clock::now() + std::chrono::minutes(1); }

struct ReportTypes {
  ResourceType namespaced;
  ResourceType of_cluster;
};

ReportTypes InstalledReportTypes(Cluster& cluster) {
  for (const auto& [group, version, kind] : {std::array<std::string, 3>{"openreports.io", "v1alpha1", "Report"},
                                             {"wgpolicyk8s.io", "v1alpha2", "PolicyReport"}}) {
    std::string error;
    const auto namespaced = cluster.Resolve({group, version, kind}, ReportDeadline(), error);
    const auto of_cluster = cluster.Resolve({group, version, "Cluster" + kind}, ReportDeadline(), error);
    if (namespaced && of_cluster) return {*namespaced, *of_cluster};
    if (!error.empty()) throw std::runtime_error(Concat("cannot look for ", group, ": ", error));
  }
  throw InputError(
      "the cluster has no policy reports; install the CRDs of openreports.io/v1alpha1 or wgpolicyk8s.io/v1alpha2");
}

Json ReportOf(const ResourceType& type, const std::string& name, std::span<const Json> results) {
  const auto count = [&](const char* word) {
    return std::ranges::count_if(results, [&](const Json& one) { return At(one, "result") == word; });
  };
  return {{"apiVersion", type.ApiVersion()},
          {"kind", type.kind},
          {"metadata", {{"name", name}, {"labels", {{kManagedBy, "stateguard"}}}}},
          {"summary", {{"pass", 0}, {"fail", count("fail")}, {"warn", count("warn")}, {"error", 0}, {"skip", 0}}},
          {"results", Json::array_t(results.begin(), results.end())}};
}

void KeepUnconfirmed(const Json& report, Json::array_t& results) {
  const Json::array_t fresh = results;
  for (const Json& old : Items(At(report, "results"))) {
    const auto is_it = [&](const Json& one) {
      return At(one, "policy") == At(old, "policy") && At(one, "resources") == At(old, "resources");
    };
    if (std::ranges::none_of(fresh, is_it)) results.push_back(old);
  }
}

// Returns the namespace and name of each report with our label. No other report is ever overwritten or removed.
std::set<std::pair<std::string, std::string>> OwnReports(Cluster& cluster, const ReportTypes& types,
                                                         Publication& publication) {
  std::set<std::pair<std::string, std::string>> own;
  for (const ResourceType& type : {types.namespaced, types.of_cluster}) {
    if (!type.namespaced && !publication.only_namespace.empty()) continue;
    const auto error =
        cluster.Fetch({.type = type, .ns = publication.only_namespace, .labels = {{kManagedBy, "stateguard"}}},
                      ReportDeadline(), [&](const Json& report) {
                        own.emplace(NamespaceOf(report), NameOf(report));
                        if (!publication.is_complete)
                          KeepUnconfirmed(report, publication.results[std::string(NamespaceOf(report))]);
                      });
    if (error) throw std::runtime_error(Concat("cannot read the ", type.kind, "s: ", *error));
  }
  return own;
}

}  // namespace

Json PolicyResultOf(const Ruling& ruling, const Json& object, Time now) {
  Json resource = object;
  if (Text(At(resource, "namespace")).empty()) resource.erase("namespace");
  return {{"source", "stateguard"},
          {"policy", ruling.finding->policy},
          {"category", ruling.finding->category.empty() ? "other" : ruling.finding->category},
          {"result", ruling.denies() ? "fail" : "warn"},
          {"severity", ruling.denies() ? "high" : "medium"},
          {"message", OneLineOfAdvice(InOneLine(ruling), kMaxMessageBytes)},
          {"resources", Json::array({resource})},
          {"timestamp", {{"seconds", now.time_since_epoch().count()}, {"nanos", 0}}}};
}

std::string Publish(Cluster& cluster, Publication publication) {
  const ReportTypes types = InstalledReportTypes(cluster);
  const auto type_in = [&](const std::string& ns) { return ns.empty() ? types.of_cluster : types.namespaced; };
  const auto write = [&](const ApiWrite& request) {
    const ApiReply reply = cluster.Write(request, ReportDeadline());
    if (!reply.ok())
      throw std::runtime_error(Concat("cannot write a ", request.type.kind, request.ns.empty() ? "" : " in ",
                                      request.ns, ": ", reply.error));
  };
  auto stale = OwnReports(cluster, types, publication);
  size_t written = 0;
  for (const auto& [ns, results] : publication.results) {
    // A scan of one namespace has seen only a part of what belongs in the cluster's report, so it leaves that alone.
    if (ns.empty() && !publication.only_namespace.empty()) continue;
    for (size_t first = 0; first < results.size(); first += kMaxResults, ++written) {
      const std::string name =
          first == 0 ? "stateguard" : Concat("stateguard-", std::to_string((first / kMaxResults) + 1));
      const Json report =
          ReportOf(type_in(ns), name, std::span(results).subspan(first, std::min(kMaxResults, results.size() - first)));
      const bool exists = stale.erase({ns, name}) > 0;
      write({.method = exists ? "PATCH" : "POST",
             .type = type_in(ns),
             .ns = ns,
             .name = exists ? name : "",
             .body = report});
    }
  }
  for (const auto& [ns, name] : stale) write({.method = "DELETE", .type = type_in(ns), .ns = ns, .name = name});
  return Concat("Published ", Counted(written, "report"), " as ", types.namespaced.group, ", and removed ",
                std::to_string(stale.size()), ".");
}

}  // namespace stateguard
