#include "policies/history/follow_up.h"

#include <ranges>

#include "policies/admit/gap_recorder.h"
#include "policies/history/record.h"
#include "policies/history/troubles.h"
#include "policies/model/selector.h"
#include "policies/rules/kinds/generic/spec_walk.h"
#include "policies/storage/claims.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using std::chrono::milliseconds;

// With the default of 30 minutes, these are 1, 3, 10 and 30 minutes.
milliseconds TimeOfWait(Trouble::Wait wait, const Settings& settings) {
  constexpr std::array kParts = {30, 10, 3, 1};
  const milliseconds whole = settings.history.value_or(HistorySettings()).follow_up_for;
  return std::max<milliseconds>(whole / kParts.at(static_cast<size_t>(wait)), std::chrono::seconds(2));
}

// Reports whether the pod is older than the change at `time`, and has been unready since before that change.
bool WasUnreadyBefore(const Json& pod, Time time) {
  if (IsReadyPod(pod) || !IsOlderThan(pod, {}, time)) return false;
  return std::ranges::none_of(Items(At(pod, "status", "conditions")), [&](const Json& condition) {
    return At(condition, "type") == "Ready" && ParseTime(Text(At(condition, "lastTransitionTime"))) >= time;
  });
}

// Progress is a state that has not been seen before. Readiness and numbers are left out, since they also change in a
// crash loop and with each retry.
std::string FingerprintOf(const Json& object, const Running& running) {
  std::string status = IsCustomGroup(ApiGroupOf(object)) ? Dump(At(object, "status")) : "";
  std::erase_if(status, IsDigit);
  for (const Json* workload : running.workloads)
    status += Concat(UidOf(*workload), Dump(At(*workload, "metadata", "generation")));
  for (const Json* pod : running.pods) status += Concat(UidOf(*pod), Text(At(*pod, "spec", "nodeName")));
  for (const Json* claim : running.claims) status += Concat(Dump(RequestOf(*claim)), Dump(CapacityOf(*claim)));
  return Digest(status);
}

bool NeedsRestart(const Json& change) {
  return std::ranges::any_of(Items(At(change, "spec", "fields")), [](const Json& field) {
    return Contains(std::array{"image", "cpu", "memory"}, Text(At(field, "is")));
  });
}

class OutcomeCheck {
 public:
  OutcomeCheck(const Catalog& catalog, const Storage& storage, const Json& change, const Json& object)
      : catalog_(catalog),
        storage_(storage),
        change_(change),
        object_(object),
        running_(RunningFor(storage, object)),
        status_(At(change, "status")) {}

  FollowUp Conclude(bool is_overtaken) {
    NoteProgress();
    const bool was_bad = IsBad(OutcomeOf(change_));
    Troubles troubles =
        IgnoredFields(At(change_, "spec", "fields"), object_, running_, Before("ready") + Before("unready"));
    // After a later change, new troubles are blamed on that one. A change that has already failed is still examined.
    if (!is_overtaken || was_bad) {
      Troubles others = OtherTroubles();
      // While some pods are not ready, the operator may not have reached the rest of the edit yet.
      if (running_.ready < running_.wanted && !others.empty()) troubles.clear();
      troubles.insert(troubles.begin(), others.begin(), others.end());
    }
    std::ranges::stable_partition(troubles, [](const Trouble& trouble) { return trouble.outcome == Outcome::kDown; });
    const auto counts = [&](const Trouble& trouble) { return Quiet() >= Wait(trouble.wait); };
    if (const auto found = std::ranges::find_if(troubles, counts); found != troubles.end())
      return Say(found->outcome, found->evidence);
    if (was_bad && (!troubles.empty() || Quiet() < Wait(Trouble::Wait::kBriefly)))
      return Say(OutcomeOf(change_), Text(At(status_, "message")));
    if (troubles.empty() && is_overtaken)
      return Say(Outcome::kUnknown, was_bad ? "A later change has cured it." : "A later change overtook it.");
    const bool has_operator = IsCustomGroup(ApiGroupOf(object_));
    if (!troubles.empty() ||
        (!was_bad && Quiet() < Wait(has_operator ? Trouble::Wait::kAWhile : Trouble::Wait::kBriefly)))
      return Say(Outcome::kFollowing, "");
    return Say(Outcome::kHealthy, Concat(was_bad ? "It has recovered. " : "", DescribeHealth()));
  }

 private:
  [[nodiscard]] milliseconds Wait(Trouble::Wait wait) const { return TimeOfWait(wait, catalog_.settings()); }
  [[nodiscard]] int64_t Before(const char* key) const { return AsCount(At(status_, "before", key)); }

  // An object that never stops changing is judged after a day as it stands.
  [[nodiscard]] milliseconds Quiet() const {
    const bool is_old = storage_.now - TimeOfChange(change_) > std::chrono::hours(24) + Wait(Trouble::Wait::kToTheEnd);
    return storage_.now - (is_old ? TimeOfChange(change_)
                                  : ParseTime(Text(At(status_, "progressed"))).value_or(TimeOfChange(change_)));
  }

  void NoteProgress() {
    constexpr size_t kMaxStates = 8;
    Json::array_t states = Items(At(status_, "states"));
    const std::string state = FingerprintOf(object_, running_);
    if (Contains(states, Json(state))) return;
    // The first look has nothing to compare with, so the time runs from the latest pod or from the change.
    Time progressed = states.empty() ? TimeOfChange(change_) : storage_.now;
    for (const Json* pod : running_.pods)
      progressed =
          std::max(progressed,
                   std::min(ParseTime(Text(At(*pod, "metadata", "creationTimestamp"))).value_or(Time()), storage_.now));
    if (states.size() == kMaxStates) states.erase(states.begin());
    states.emplace_back(state);
    status_["states"] = std::move(states);
    status_["progressed"] = FormatTime(progressed);
  }

  [[nodiscard]] Troubles OtherTroubles() const {
    Troubles troubles = TroublesOfRefusal();
    const auto add = [&](Troubles more) { std::ranges::move(more, std::back_inserter(troubles)); };
    const int64_t missing = std::max(running_.wanted - running_.ready, std::ssize(running_.pods) - running_.ready);
    // If at least as many pods were unready before the change, the change is not to blame for them.
    if (missing > Before("unready") || Before("unready") == 0)
      add(TroublesOfPods(storage_, object_, running_,
                         {.ready_pods = Before("ready") > 0, .restart = NeedsRestart(change_)}));
    add(TroublesOfOrphans(storage_, object_));
    add(TroublesOfStop());
    add(TroublesOfClaims(running_));
    add(TroublesInStatus(catalog_, object_));
    if (IsCustomGroup(ApiGroupOf(object_)) && Quiet() >= Wait(Trouble::Wait::kAWhile))
      add(TroublesInEvents(
          storage_, object_, TimeOfChange(change_),
          std::chrono::ceil<std::chrono::seconds>(std::max(Wait(Trouble::Wait::kAWhile), Quiet() * 2 / 3))));
    std::erase_if(troubles, [&](const Trouble& trouble) {
      return Contains(Items(At(status_, "before", "troubles")), Json(trouble.key));
    });
    return troubles;
  }

  // Some operators recreate the StatefulSet once Kubernetes has refused their update. A new uid clears this trouble.
  [[nodiscard]] Troubles TroublesOfRefusal() const {
    const Json& attempt = At(status_, "attempt");
    const Json& set = storage_.Get(StatefulSetType(), NamespaceOf(change_), Text(At(attempt, "statefulSet")));
    if (set.is_null() || UidOf(set) != Text(At(attempt, "uid")) ||
        At(set, "metadata", "generation") != At(attempt, "generation"))
      return {};
    const auto fields = Text(At(attempt, "fields"));
    return {
        {Outcome::kStuck, fields.empty() ? Trouble::Wait::kLong : Trouble::Wait::kAWhile,
         Concat("Kubernetes refuses the operator's update of ", KindAndName(set),
                fields.empty() ? ". The operator's log has the reason." : Concat(": ", fields, " cannot change."))}};
  }

  [[nodiscard]] Troubles TroublesOfStop() const {
    const auto may_stop_it = [](const Json& field) {
      const std::string path = Lower(Text(At(field, "path")));
      return (At(field, "is") == "count" && At(field, "new") == "0") ||
             MentionsAny(path, {"stop", "pause", "suspend", "hibernat", "shutdown", "halt", "offline"});
    };
    if (Before("ready") == 0 || std::ranges::any_of(Items(At(change_, "spec", "fields")), may_stop_it)) return {};
    if (running_.wanted == 0 && IsCustomGroup(ApiGroupOf(object_)))
      return {{Outcome::kDown, Trouble::Wait::kAWhile,
               "The operator has stopped all pods, and has not started them again."}};
    if (running_.ready == 0 || Items(At(status_, "before", "services")).empty()) return {};
    std::vector<const Json*> ready = running_.pods;
    std::erase_if(ready, [](const Json* pod) { return !IsReadyPod(*pod); });
    const std::vector<std::string> serving = ServicesSelecting(storage_, NamespaceOf(change_), ready);
    // After a scale-down, the Service of one role or pool may be left without pods on purpose.
    for (const Json& name : Items(At(status_, "before", "services"))) {
      const Json& service = storage_.Get(ServiceType(), NamespaceOf(change_), Text(name));
      if (service.is_null() || IsEmpty(At(service, "spec", "selector")) || Contains(serving, Text(name)) ||
          running_.ready < Before("ready") || HasEndpoints(service))
        continue;
      return {{Outcome::kDown, Trouble::Wait::kAWhile,
               Concat("Service ", NameOf(service), " had endpoints, and now selects no ready pod.")}};
    }
    return {};
  }

  // The Service may have been moved to the pods of another workload.
  [[nodiscard]] bool HasEndpoints(const Json& service) const {
    const Query query{.type = PodType(),
                      .ns = std::string(NamespaceOf(service)),
                      .labels = AsLabels(At(service, "spec", "selector"))};
    return std::ranges::any_of(storage_.cluster->Read(query).objects, [](const Json* pod) { return IsReadyPod(*pod); });
  }

  [[nodiscard]] std::string DescribeHealth() const {
    if (running_.wanted == 0) return "It is stored, and nothing shows a fault.";
    const std::string count =
        Concat(std::to_string(running_.ready), " of ", std::to_string(running_.wanted), " pods are ready");
    return running_.ready < running_.wanted ? Concat(count, ", and no more were before the change.") : count + ".";
  }

  FollowUp Say(Outcome outcome, std::string_view message) {
    constexpr size_t kMaxBytes = 500;
    Json status = status_;
    if (IsBad(OutcomeOf(change_)) && !IsBad(outcome))
      status["failed"] = {{"outcome", NameOf(OutcomeOf(change_))}, {"message", At(change_, "status", "message")}};
    status["outcome"] = NameOf(outcome);
    status["message"] = OneLineOfAdvice(message, kMaxBytes);
    const bool is_final = outcome != Outcome::kFollowing && !IsBad(outcome);
    // A trouble that has stood for long is looked at less often.
    const milliseconds pause =
        IsBad(outcome) ? std::min(std::max(Quiet() / 10, Wait(Trouble::Wait::kBriefly)), Wait(Trouble::Wait::kLong))
                       : Wait(Trouble::Wait::kBriefly) / 2;
    return {std::move(status), is_final, pause, &object_};
  }

  const Catalog& catalog_;
  Storage storage_;
  const Json& change_;
  const Json& object_;
  Running running_;
  Json status_;
};

FollowUp Ended(const Json& change, Outcome outcome, std::string_view message) {
  Json status = At(change, "status");
  if (IsBad(OutcomeOf(change))) status["failed"] = {{"outcome", status["outcome"]}, {"message", status["message"]}};
  status["outcome"] = NameOf(outcome);
  status["message"] = message;
  return {.status = std::move(status), .is_final = true};
}

bool WasStored(const Json& change, const Json& object) {
  const Json& spec = At(change, "spec");
  if (At(spec, "operation") == "DELETE") return IsTerminating(object);
  if (At(spec, "operation") == "CREATE" || At(spec, "byOperator") == true || OutcomeOf(change) != Outcome::kFollowing ||
      !At(change, "status", "states").is_null())
    return true;
  const auto earlier = Text(At(change, "status", "before", "spec"));
  return earlier.empty() || DigestOfSpec(object) != earlier;
}

FollowUp Examine(const Catalog& catalog, const Storage& storage, const Json& change, bool is_overtaken) {
  const Json& spec = At(change, "spec");
  const Json& object = ObjectOfChange(catalog, storage, change);
  const auto uid = Text(At(spec, "object", "uid"));
  const milliseconds brief = TimeOfWait(Trouble::Wait::kBriefly, catalog.settings());
  const auto age = storage.now - TimeOfChange(change);
  const FollowUp too_early{.status = At(change, "status"), .look_again_in = brief / 2};
  const bool is_gone = object.is_null() || (!uid.empty() && UidOf(object) != uid);
  if (is_gone && At(spec, "operation") == "DELETE") return Ended(change, Outcome::kHealthy, "It is gone.");
  const bool was_never_seen =
      At(spec, "operation") == "CREATE" && At(change, "status", "states").is_null() && !is_overtaken;
  if (is_gone && !was_never_seen) return Ended(change, Outcome::kUnknown, "The object was deleted.");
  if (is_gone || (!is_overtaken && !WasStored(change, object)))
    return age < brief ? too_early
                       : Ended(change, Outcome::kNotApplied, "stateguard admitted it, but it was not stored.");
  if (At(spec, "operation") != "DELETE")
    return IsTerminating(object) ? Ended(change, Outcome::kUnknown, "The object was deleted.")
                                 : OutcomeCheck(catalog, storage, change, object).Conclude(is_overtaken);
  if (!IsTerminating(object))
    return Ended(change, Outcome::kNotApplied, "stateguard admitted it, but it was not stored.");
  FollowUp waiting = too_early;
  waiting.object = &object;
  waiting.look_again_in = TimeOfWait(Trouble::Wait::kAWhile, catalog.settings());
  if (age < TimeOfWait(Trouble::Wait::kToTheEnd, catalog.settings())) return waiting;
  waiting.status["outcome"] = NameOf(Outcome::kStuck);
  waiting.status["message"] =
      Concat("It stays Terminating, with the finalizers ", Show(At(object, "metadata", "finalizers")), ".");
  return waiting;
}

}  // namespace

const Json& ObjectOfChange(const Catalog& catalog, const Storage& storage, const Json& change) {
  const Json& reference = At(change, "spec", "object");
  ResourceType type = ResourceType::Of(reference);
  if (const GuardedKind* guarded = catalog.Listed(type.group, type.kind)) type = guarded->match.type;
  type.version = VersionOfKind(reference);
  return storage.Get(type, type.namespaced ? NamespaceOf(change) : "", Text(At(reference, "name")));
}

Json FirstStatusOf(const Catalog& catalog, const Storage& storage, const Json& change, const Json& stored) {
  constexpr size_t kMaxNoted = 8;
  Json status = {{"outcome", NameOf(Outcome::kFollowing)}, {"message", ""}};
  if (stored.is_null() || At(change, "spec", "operation") == "DELETE") return status;
  const Time time = TimeOfChange(change);
  Json before = {{"troubles", Json::array()}};
  Running running;
  Troubles troubles = TroublesInStatus(catalog, stored);
  if (const Json& counts = At(stored, "status");
      StatefulSetType().Describes(stored) || DeploymentType().Describes(stored)) {
    // The request shows a workload's state, so nothing has to be read unless the labels of its pods change.
    const int64_t ready = AsCount(At(counts, "readyReplicas"));
    const bool was_reported = AsCount(At(counts, "replicas")) > 0 || IsOlderThan(stored, std::chrono::minutes(1), time);
    before["ready"] = ready;
    before["unready"] = was_reported ? std::max<int64_t>(ReplicasOf(stored) - ready, 0) : 0;
    const auto relabels = [](const Json& field) {
      return Text(At(field, "path")).starts_with("spec.template.metadata.labels");
    };
    if (ready > 0 && std::ranges::any_of(Items(At(change, "spec", "fields")), relabels))
      running.pods = {&At(stored, "spec", "template")};
  } else {
    running = RunningFor(storage, stored);
    const auto unready =
        std::ranges::count_if(running.pods, [&](const Json* pod) { return WasUnreadyBefore(*pod, time); });
    before["unready"] = unready;
    before["ready"] = std::max(running.wanted, std::ssize(running.pods)) - unready;
    // An operator may have begun this very change by now, so only what is older than the change counts.
    std::erase_if(running.claims, [&](const Json* claim) { return claim != &stored && !HowResizeFailed(*claim); });
    std::ranges::move(TroublesOfClaims(running), std::back_inserter(troubles));
    std::ranges::move(TroublesOfOrphans(storage, stored), std::back_inserter(troubles));
    std::erase_if(running.pods, [](const Json* pod) { return !IsReadyPod(*pod); });
  }
  for (const Trouble& trouble : troubles | std::views::take(kMaxNoted)) before["troubles"].push_back(trouble.key);
  std::vector<std::string> services = ServicesSelecting(storage, NamespaceOf(change), running.pods);
  services.resize(std::min(services.size(), kMaxNoted));
  if (!services.empty()) before["services"] = services;
  status["before"] = std::move(before);
  return status;
}

Json AttemptOf(const Edit& update, const Json& answer) {
  // Kubernetes silently drops some other fields of a pod while their feature is off.
  const auto changes = [&](const char* key) {
    return !Same(At(PodSpecOf(update.old_object), key), At(PodSpecOf(update.new_object), key));
  };
  if (!answer.contains("refused") &&
      std::ranges::none_of(std::array{"containers", "initContainers", "volumes"}, changes))
    return nullptr;
  return {{"statefulSet", update.name},
          {"uid", UidOf(update.old_object)},
          {"generation", At(update.old_object, "metadata", "generation")},
          {"fields", Text(At(answer, "refused"))}};
}

FollowUp FollowUpOn(const Catalog& catalog, const Storage& storage, const Json& change, bool is_overtaken) {
  std::vector<Gap> gaps;
  GapRecorder reader(*storage.cluster, "", gaps);
  FollowUp result = Examine(catalog, {&reader, storage.facts, storage.now}, change, is_overtaken);
  if (gaps.empty()) return result;
  // Without all the evidence, nothing is blamed and nothing is cleared.
  if (!IsBad(OutcomeOf(change)) &&
      storage.now - TimeOfChange(change) > TimeOfWait(Trouble::Wait::kToTheEnd, catalog.settings()))
    return Ended(change, Outcome::kUnknown,
                 OneLine(Concat(gaps.front().what, " could not be read: ", gaps.front().error), 300));
  return {.status = At(change, "status"), .look_again_in = TimeOfWait(Trouble::Wait::kBriefly, catalog.settings())};
}

}  // namespace stateguard
