#include "server/webhook/admission.h"

#include "policies/admit/message.h"
#include "policies/admit/redaction.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"
#include "policies/values/work_meter.h"
#include "server/kube/live_reader.h"
#include "server/runtime/log.h"
#include "server/webhook/probe.h"
#include "server/webhook/review_writer.h"

namespace stateguard {
namespace {

// Lookups get half of the API server's timeout, so that there is always time to answer.
std::chrono::milliseconds LookupTime(const HttpRequest& request) {
  constexpr int64_t kDefaultMilliseconds = 10'000;
  constexpr int64_t kMaxMilliseconds = 30'000;
  return std::chrono::milliseconds(
      std::min(ParseDuration(request.timeout).value_or(kDefaultMilliseconds), kMaxMilliseconds) / 2);
}

std::string EventReason(const Decision& decision) {
  const Ruling& first = decision.rulings.front();
  if (decision.verdict == Verdict::kDeny) return decision.quiet ? "RestartHeld" : "EditDenied";
  if (first.reason == Ruling::Reason::kRepaired) return "EditRepaired";
  return first.finding->refused ? "EditRefused" : "HarmfulEdit";
}

ObjectWriter LogFieldsOf(const Review& review, const Decision& decision, std::string_view phase) {
  constexpr size_t kMaxFieldBytes = 256;
  const auto bounded = [](const std::string& text) { return OneLine(text, kMaxFieldBytes); };
  const Edit& edit = review.edit;
  ObjectWriter fields;
  fields.Add("uid", bounded(review.uid)).Add("phase", phase).Add("user", bounded(edit.user.name));
  fields.Add("operation", NameOf(edit.operation)).Add("kind", review.guarded->match.type.kind);
  fields.Add("namespace", bounded(edit.ns)).Add("name", bounded(edit.name));
  fields.Add("verdict", NameOf(decision.verdict)).Add("enforce", NameOf(decision.Enforced()));
  fields.Add("mode", NameOf(decision.mode)).AddWritten("dryRun", Dump(edit.dry_run));
  fields.AddWritten("policies", Dump(PoliciesOf(decision)));
  if (!decision.rulings.empty()) fields.AddWritten("findings", Dump(Headlines(decision)));
  Json unchecked;
  for (const Gap& gap : decision.gaps) {
    if (gap.failed()) unchecked[gap.policy] = gap.error;
  }
  if (!unchecked.is_null()) fields.AddWritten("unchecked", Dump(unchecked));
  if (!decision.override_reason.empty()) fields.Add("overrideReason", decision.override_reason);
  return fields;
}

// Nobody waits for the answer after the deadline, so the work stops there.
template <typename Work>
Decision InTime(Deadline deadline, const Work& work) {
  const WorkMeter meter([deadline] {
    if (Clock::now() > deadline) throw BadReview(503, "the review took longer than its timeout");
  });
  return work();
}

// A review from a pod is judged without lookups or writes. Deletes are denied, because the caller may be the API server
// after all, and the trash would then not have kept the PVs.
Decision DecideForPod(const Catalog& catalog, const Review& review, const std::string& peer) {
  const Edit& edit = review.edit;
  NoCluster none;
  if (edit.operation != Operation::kDelete)
    return review.changes_something ? DecideWhole(catalog, edit, none) : Decision();
  const FindingPtr finding =
      Share({.policy = "stateguard/caller",
             .category = kDataLoss,
             .change = Concat("the review came from ", peer, ", which is taken for a pod"),
             .harm = "The trash does not work for a pod, so the delete might not be undone.",
             .remedy = "If that is the API server's address, set restrictPods: false in stateguard's settings."});
  return {.verdict = Verdict::kDeny,
          .rulings = {{.finding = finding, .verdict = Verdict::kDeny, .enforced = Verdict::kDeny}},
          .subject = SubjectOf(edit.kind, edit)};
}

HttpResponse ResponseOf(const Review& review, const Decision& decision) {
  return {200, WriteReview(review, decision), "application/json"};
}

}  // namespace

Admission::Admission(const Current<const Catalog>& catalog, Cluster* cluster, EventWriter* events, Recorder* recorder,
                     Metrics& metrics, std::function<std::vector<std::string>()> problems,
                     const std::string& own_namespace, bool verifies_clients)
    : catalog_(&catalog),
      events_(events),
      recorder_(recorder),
      metrics_(&metrics),
      problems_(std::move(problems)),
      verifies_clients_(verifies_clients) {
  if (cluster == nullptr) return;
  reads_.emplace(*cluster);
  if (!verifies_clients) callers_.emplace(*cluster, own_namespace);
  if (events != nullptr) trash_.emplace(*reads_, *events, metrics, modes_, own_namespace);
}

std::string Admission::DescribeCallers(const Call& call) {
  if (verifies_clients_) return "only those with a client certificate are answered";
  return callers_ && call.catalog->settings().restrict_pods ? callers_->Describe(*call.peer)
                                                            : "pods are not restricted";
}

Decision Admission::RunPhase(Phase phase, const Review& review, Call& call) {
  const Settings& settings = call.catalog->settings();
  const bool guarded = review.guarded != nullptr;
  const Edit& edit = review.edit;
  Decision decision =
      review.changes_something
          ? InTime(call.deadline, [&] { return Decide(*call.catalog, edit, phase, *call.reader, modes_); })
          : Decision();
  if (review.changes_something && trash_) {
    if (phase == Phase::kMutate) {
      trash_->GuardVolume(settings, edit, call.trash_deadline, decision);
    } else {
      trash_->KeepVolumes(*call.catalog, edit, call.arrival, call.trash_deadline, decision);
      trash_->KeepEarlierSecret(*call.catalog, edit, call.trash_deadline, decision);
    }
  }
  const Metrics::Request labels{phase == Phase::kMutate ? "mutate" : "validate",
                                guarded ? std::string_view(review.guarded->match.type.kind) : "other",
                                NameOf(edit.operation)};
  if (IsProbe(edit))
    decision.remarks = {
        AnswerToProbe(labels.phase, settings, metrics_->certificate_expiry(), DescribeCallers(call), problems_())};
  if (guarded) Record(settings, review, decision, labels);
  const auto end = Clock::now();
  metrics_->CountReview(labels, NameOf(decision.verdict), end - std::exchange(call.phase_start, end));
  return decision;
}

Decision Admission::Judge(std::span<const Phase> phases, const Review& review, Call& call) {
  Decision early = RunPhase(phases.front(), review, call);
  if (phases.size() == 1 || !GoesOnAfter(early)) return early;
  if (early.patched.is_null()) return RunPhase(phases.back(), review, call);
  Review patched = review;
  patched.edit.new_object = early.patched;
  return Combined(std::move(early), RunPhase(phases.back(), patched, call));
}

void Admission::Record(const Settings& settings, const Review& review, const Decision& decision,
                       const Metrics::Request& labels) {
  const bool lacked_something = std::ranges::any_of(decision.gaps, &Gap::failed);
  if (decision.rulings.empty() && !lacked_something) return;
  LogWritten("decision", LogFieldsOf(review, decision, labels.phase));
  const Edit& edit = review.edit;
  for (const Ruling& ruling : decision.rulings) {
    const Finding& finding = *ruling.finding;
    metrics_->CountFinding(labels, finding.policy, NameOf(ruling.verdict));

    metrics_->CountInNamespace(finding.ns.empty() ? edit.own_namespace() : finding.ns, finding.policy,
                               NameOf(ruling.verdict), NameOf(ruling.enforced));
  }
  // Flux and Argo CD try each edit as a dry run first. After a denial no real request follows, so the dry run gets the
  // Event.
  const bool is_last_word =
      !edit.dry_run || (decision.verdict == Verdict::kDeny && settings.deployers.Includes(edit.user));
  if (events_ != nullptr && is_last_word && !decision.involved.is_null())
    events_->Post(
        {decision.involved, EventReason(decision), EventMessage(decision, true), EventMessage(decision, false)});
}

void Admission::OfferToHistory(std::span<const Phase> phases, const Review& review, Decision decision,
                               const std::string& body, std::shared_ptr<const Catalog> catalog) {
  const Settings& settings = catalog->settings();
  const Edit& edit = review.edit;
  if (recorder_ == nullptr || !settings.history || review.guarded == nullptr ||
      (!review.changes_spec && decision.rulings.empty()))
    return;
  // A request is recorded by the last phase that it reaches.
  if (phases.back() == Phase::kMutate && GoesOnAfter(decision)) return;
  if (edit.dry_run && (decision.verdict != Verdict::kDeny || !settings.deployers.Includes(edit.user))) return;
  const bool is_secret = edit.IsOf(SecretType());
  if (is_secret && decision.rulings.empty()) return;
  // A Secret's values must not wait in the queue.
  std::function<Edit()> read_edit;
  if (is_secret) {
    read_edit = [redacted = Redacted(edit)] { return redacted; };
  } else {
    read_edit = [copy = body, known = catalog.get()] { return ReadWholeEdit(copy, *known); };
  }
  decision.patched = nullptr;
  recorder_->Offer(
      {std::move(catalog), std::move(read_edit), body.size(), std::move(decision), std::chrono::system_clock::now()});
}

// A large review waits for its share of the memory budget, and holds nothing but its body while it waits.
Review Admission::ReadWithinBudget(const std::string& body, const Catalog& catalog, Deadline deadline,
                                   MemoryBudget::Share& share) {
  // An ordinary review has 20 KB, of which a few hundred values are guarded.
  constexpr size_t kSmallBody = 1 << 17;
  constexpr size_t kFewValues = 2000;
  if (body.size() <= kSmallBody) {
    if (Review review = ReadReview(body, catalog); review.values <= kFewValues) return review;
  }
  share = budget_.Take(MemoryForReview(body), deadline);
  if (!share) throw BadReview(503, "too many large requests at once; try again");
  return ReadReview(body, catalog);
}

HttpResponse Admission::Answer(std::span<const Phase> phases, const HttpRequest& request) {
  const auto start = Clock::now();
  const auto catalog = catalog_->Get();
  const auto lookup_time = LookupTime(request);
  const Deadline deadline = start + (lookup_time * 2);
  MemoryBudget::Share share(nullptr, {0});
  Review review = ReadWithinBudget(request.body, *catalog, start + (lookup_time / 2), share);
  review.edit.time = Now();
  if (IsCallerProbe(review.edit)) return ResponseOf(review, {.remarks = {AnswerToCallerProbe(request.peer)}});
  if (callers_ && catalog->settings().restrict_pods && callers_->IsRestricted(request.peer))
    return ResponseOf(review, InTime(deadline, [&] { return DecideForPod(*catalog, review, request.peer); }));
  NoCluster none;
  std::optional<LiveReader> live;
  // A wait for memory must not use up the time for lookups, or a denial would become a warning.
  if (reads_)
    live.emplace(*reads_, start, std::min(Clock::now(), start + (lookup_time / 2)) + lookup_time,
                 std::chrono::seconds(2));
  // The trash gets most of the time that the lookups have left.
  Call call{catalog.get(),
            live ? static_cast<ClusterReader*>(&*live) : &none,
            start,
            start,
            start + (lookup_time * 9 / 5),
            deadline,
            &request.peer};
  Decision decision = Judge(phases, review, call);
  if (live && live->reads() > 0) metrics_->CountLookups(live->reads(), live->failures());
  HttpResponse response = ResponseOf(review, decision);
  OfferToHistory(phases, review, std::move(decision), request.body, catalog);
  return response;
}

HttpResponse Admission::Handle(std::span<const Phase> phases, const HttpRequest& request) {
  try {
    return Answer(phases, request);
  } catch (const BadReview& error) {
    metrics_->CountBadRequest(error.status());
    return {error.status(), Concat(error.what(), "\n")};
  } catch (const std::bad_alloc&) {
    metrics_->CountBadRequest(503);
    LogError("out of memory for a review", {{"bytes", request.body.size()}});
    return {503, "stateguard is out of memory\n"};
  } catch (const std::exception& error) {
    metrics_->CountBadRequest(500);
    LogError("a review failed", {{"error", error.what()}});
    return {500, "stateguard failed on this review; its log has the cause\n"};
  }
}

}  // namespace stateguard
