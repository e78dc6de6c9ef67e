#include "server/runtime/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <array>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "policies/values/text.h"

namespace stateguard {

namespace {

// Caches the counters of one family by their label values. The library would build, check and hash a map for each
// count.
class LabelledCounters {
 public:
  using Texts = std::array<std::string_view, 4>;
  LabelledCounters(prometheus::Family<prometheus::Counter>& family, Texts names) : family_(&family), names_(names) {}

  // Returns false, and counts nothing, if the values would start a new series beyond `max_series`.
  bool Increment(const Texts& values, size_t max_series = SIZE_MAX) {
    std::string key = Join(values, "\n");
    const std::scoped_lock lock(mutex_);
    auto found = series_.find(key);
    if (found == series_.end()) {
      if (series_.size() >= max_series) return false;
      prometheus::Labels labels;
      for (size_t i = 0; i < values.size(); ++i) labels.emplace(names_.at(i), values.at(i));
      found = series_.emplace(std::move(key), &family_->Add(labels)).first;
    }
    found->second->Increment();
    return true;
  }

 private:
  prometheus::Family<prometheus::Counter>* family_;
  Texts names_;
  std::mutex mutex_;
  std::unordered_map<std::string, prometheus::Counter*> series_;
};

}  // namespace

struct Metrics::Families {
  using Counters = prometheus::Family<prometheus::Counter>;

  Counters& Counter(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  prometheus::Family<prometheus::Gauge>& Gauge(const char* name, const char* help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry);
  }
  prometheus::Histogram& Duration(const char* phase) {
    return durations.Add({{"phase", phase}}, prometheus::Histogram::BucketBoundaries{0.0001, 0.00025, 0.001, 0.005,
                                                                                     0.025, 0.1, 0.5, 2.5, 10});
  }

  prometheus::Registry registry;
  LabelledCounters reviews{Counter("stateguard_reviews_total", "Reviews answered."),
                           {"phase", "kind", "operation", "verdict"}};
  LabelledCounters findings{Counter("stateguard_findings_total", "Findings, by their final verdict."),
                            {"kind", "operation", "policy", "verdict"}};
  LabelledCounters in_namespaces{
      Counter("stateguard_namespace_findings_total", "Findings, by namespace and by what enforce mode would do."),
      {"target_namespace", "policy", "verdict", "enforce"}};
  Counters& bad_requests =
      Counter("stateguard_bad_requests_total", "Requests to a review route that got an HTTP error.");
  Counters& reload_failures = Counter("stateguard_reload_failures_total",
                                      "Reloads and rotations that failed, and left the last good state in use.");
  prometheus::Counter& lookups = Counter("stateguard_lookups_total", "Reads of the API server for a review.").Add({});
  prometheus::Counter& lookup_failures =
      Counter("stateguard_lookup_failures_total", "Those that gave no answer.").Add({});
  prometheus::Counter& dropped_events =
      Counter("stateguard_events_dropped_total", "Events that were not written.").Add({});
  prometheus::Counter& dropped_changes =
      Counter("stateguard_changes_dropped_total", "Changes that were not recorded.").Add({});
  Counters& failed_changes =
      Counter("stateguard_changes_failed_total", "Changes that this replica reported as failed.");
  prometheus::Family<prometheus::Gauge>& failing_changes =
      Gauge("stateguard_failing_changes", "Changes whose outcome is bad now.");
  std::vector<prometheus::Gauge*> failing_series;  // Only the thread that follows changes uses this.
  prometheus::Counter& trashed = Counter("stateguard_trash_kept_total", "Deletes whose PV the trash kept.").Add({});
  prometheus::Counter& trash_failures =
      Counter("stateguard_trash_failures_total", "Deletes whose PV it should have kept, and did not.").Add({});
  prometheus::Gauge& trash_volumes = Gauge("stateguard_trash_volumes", "PVs in the trash.").Add({});
  prometheus::Gauge& trash_bytes = Gauge("stateguard_trash_bytes", "Their capacity.").Add({});
  prometheus::Gauge& trash_overdue =
      Gauge("stateguard_trash_overdue_volumes", "Those whose time was up over two hours ago.").Add({});
  prometheus::Family<prometheus::Gauge>& expiry =
      Gauge("stateguard_certificate_expiry_timestamp_seconds", "When the serving certificate expires.");
  prometheus::Family<prometheus::Histogram>& durations = prometheus::BuildHistogram()
                                                             .Name("stateguard_review_duration_seconds")
                                                             .Help("From a review's last byte to its answer.")
                                                             .Register(registry);
  prometheus::Histogram& mutate_duration = Duration("mutate");
  prometheus::Histogram& validate_duration = Duration("validate");
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {
  families_->Gauge("stateguard_build_info", "Always 1.").Add({{"version", STATEGUARD_VERSION}}).Set(1);
  // The series start at zero, because an alert on an increase needs an earlier sample.
  for (const char* what : {"policies", "certificate", "rotation"}) families_->reload_failures.Add({{"what", what}});
}

Metrics::~Metrics() = default;

void Metrics::CountReview(const Request& request, std::string_view verdict, Clock::duration took) {
  families_->reviews.Increment({request.phase, request.kind, request.operation, verdict});
  (request.phase == "mutate" ? families_->mutate_duration : families_->validate_duration)
      .Observe(std::chrono::duration<double>(took).count());
}

void Metrics::CountFinding(const Request& request, std::string_view policy, std::string_view verdict) {
  families_->findings.Increment({request.kind, request.operation, policy, verdict});
}

void Metrics::CountInNamespace(std::string_view ns, std::string_view policy, std::string_view verdict,
                               std::string_view enforce) {
  constexpr size_t kMaxSeries = 2000;
  constexpr size_t kMaxNameBytes = 63;
  if (!families_->in_namespaces.Increment({FoldToDns(ns.substr(0, kMaxNameBytes)), policy, verdict, enforce},
                                          kMaxSeries))
    families_->in_namespaces.Increment({"(other)", policy, verdict, enforce});
}

void Metrics::CountBadRequest(int status) {
  families_->bad_requests.Add({{"code", std::to_string(status)}}).Increment();
}

void Metrics::CountLookups(size_t made, size_t failed) {
  families_->lookups.Increment(static_cast<double>(made));
  families_->lookup_failures.Increment(static_cast<double>(failed));
}

void Metrics::CountReloadFailure(std::string_view what) {
  families_->reload_failures.Add({{"what", std::string(what)}}).Increment();
}

void Metrics::CountDroppedEvent() { families_->dropped_events.Increment(); }

void Metrics::CountDroppedChange() { families_->dropped_changes.Increment(); }

void Metrics::CountFailedChange(std::string_view outcome) {
  families_->failed_changes.Add({{"outcome", std::string(outcome)}}).Increment();
}

void Metrics::SetFailingChanges(const std::map<std::string, size_t>& counts) {
  std::vector<prometheus::Gauge*> series;
  for (const auto& [ns, count] : counts) {
    series.push_back(&families_->failing_changes.Add({{"target_namespace", ns}}));
    series.back()->Set(static_cast<double>(count));
  }
  for (prometheus::Gauge* earlier : std::exchange(families_->failing_series, series)) {
    if (!Contains(series, earlier)) families_->failing_changes.Remove(earlier);
  }
}

void Metrics::CountTrashing(bool kept) { (kept ? families_->trashed : families_->trash_failures).Increment(); }

void Metrics::SetTrash(size_t volumes, double bytes, size_t overdue) {
  families_->trash_volumes.Set(static_cast<double>(volumes));
  families_->trash_bytes.Set(bytes);
  families_->trash_overdue.Set(static_cast<double>(overdue));
}

void Metrics::SetCertificateExpiry(Time expiry) {
  families_->expiry.Add({}).Set(static_cast<double>(expiry.time_since_epoch().count()));
}

Time Metrics::certificate_expiry() const {
  return Time(std::chrono::seconds(static_cast<int64_t>(families_->expiry.Add({}).Value())));
}

std::string Metrics::Render() const { return prometheus::TextSerializer().Serialize(families_->registry.Collect()); }

}  // namespace stateguard
