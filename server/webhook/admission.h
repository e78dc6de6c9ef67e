#pragma once

#include <span>

#include "policies/admit/decide.h"
#include "server/history/recorder.h"
#include "server/https/route.h"
#include "server/kube/cluster.h"
#include "server/kube/event_writer.h"
#include "server/kube/shared_reads.h"
#include "server/runtime/current.h"
#include "server/webhook/callers.h"
#include "server/webhook/memory_budget.h"
#include "server/webhook/review_reader.h"
#include "server/webhook/trash_gate.h"

namespace stateguard {

// Answers reviews, and records each finding. It is thread-safe.
class Admission {
 public:
  // Without a cluster, lookups are skipped and no Events or Changes are written.
  Admission(const Current<const Catalog>& catalog, Cluster* cluster, EventWriter* events, Recorder* recorder,
            Metrics& metrics, std::function<std::vector<std::string>()> problems, const std::string& own_namespace,
            bool verifies_clients);

  // Runs the phases in turn, for as long as an API server would go on.
  HttpResponse Handle(std::span<const Phase> phases, const HttpRequest& request);

 private:
  // What the phases of one request share.
  struct Call {
    const Catalog* catalog;
    ClusterReader* reader;
    Clock::time_point arrival;
    Clock::time_point phase_start;
    Deadline trash_deadline;
    Deadline deadline;  // The API server gives up at this time.
    const std::string* peer;
  };

  Review ReadWithinBudget(const std::string& body, const Catalog& catalog, Deadline deadline,
                          MemoryBudget::Share& share);
  HttpResponse Answer(std::span<const Phase> phases, const HttpRequest& request);
  std::string DescribeCallers(const Call& call);
  Decision Judge(std::span<const Phase> phases, const Review& review, Call& call);
  Decision RunPhase(Phase phase, const Review& review, Call& call);
  void OfferToHistory(std::span<const Phase> phases, const Review& review, Decision decision, const std::string& body,
                      std::shared_ptr<const Catalog> catalog);
  void Record(const Settings& settings, const Review& review, const Decision& decision, const Metrics::Request& labels);

  const Current<const Catalog>* catalog_;
  EventWriter* events_;
  Recorder* recorder_;
  Metrics* metrics_;
  std::function<std::vector<std::string>()> problems_;  // The dry run of `status` reports these.
  ModeMemory modes_;
  bool verifies_clients_;
  // Only large reviews draw on this, so they cannot crowd out small ones.
  MemoryBudget budget_{size_t{128} << 20};
  std::optional<SharedReads> reads_;
  std::optional<Callers> callers_;
  std::optional<TrashGate> trash_;
};

}  // namespace stateguard
