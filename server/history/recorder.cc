#include "server/history/recorder.h"

#include "policies/admit/requester.h"
#include "policies/history/follow_up.h"
#include "policies/history/record.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"
#include "server/history/remember.h"
#include "server/kube/live_reader.h"
#include "server/runtime/log.h"

namespace stateguard {
namespace {

bool IsWorkload(const Json& object) {
  return StatefulSetType().Describes(object) || DeploymentType().Describes(object);
}

// Returns the parts of the stored object that are needed for the Change's first status, and for the annotation that
// records on its PVs what last ran.
Json OutlineOfStored(const Edit& edit) {
  if (!edit.subresource.empty() || edit.old_object.is_null() || edit.IsOf(SecretType())) return nullptr;
  Json stored = edit.old_object;
  FieldPath::Parse("metadata.annotations").Field(kLastApplied).Set(stored, nullptr);
  if (edit.operation == Operation::kDelete)
    return IsWorkload(stored) || edit.IsOf(ClaimType()) || edit.IsOf(NamespaceType()) ? stored : Json();
  Json outline = {{"apiVersion", stored["apiVersion"]},
                  {"kind", stored["kind"]},
                  {"metadata", stored["metadata"]},
                  {"status", stored["status"]}};
  for (const char* key : {"replicas", "resources"}) outline["spec"][key] = At(stored, "spec", key);
  outline["spec"]["template"]["metadata"]["labels"] = At(stored, "spec", "template", "metadata", "labels");
  return outline;
}

bool ChangesPods(const Edit& edit, const Json& answer) {
  return edit.IsOf(StatefulSetType()) && edit.operation == Operation::kUpdate &&
         (answer.contains("refused") ||
          !Same(At(edit.old_object, "spec", "template"), At(edit.new_object, "spec", "template")));
}

bool IsWorthRecording(const Catalog& catalog, const GuardedKind& kind, const Edit& edit, const Decision& decision) {
  if (IsAutomatic(edit.user) || IsExempt(catalog.settings(), edit)) return false;
  // An operator writes its own resource too, as when it fills in defaults.
  const bool is_by_its_operator = IsCustomGroup(edit.group) && IsNamedAsOperator(catalog.settings(), edit.user);
  return !decision.rulings.empty() || (!is_by_its_operator && IsStateful(kind, edit));
}

bool CanBeFollowed(const GuardedKind& kind, const Edit& edit, const Json& change) {
  return IsStateful(kind, edit) && !edit.ns.empty() &&
         (edit.operation != Operation::kUpdate || !Items(At(change, "spec", "fields")).empty());
}

Json StatusOfRefused(const Json& change) {
  return {{"outcome", NameOf(Outcome::kNotApplied)},
          {"message", At(change, "spec", "verdict") == "deny" ? "stateguard denied it." : "Kubernetes refuses it."}};
}

const Json& OwnerOfStored(const Catalog& catalog, const Storage& storage, const Json& stored) {
  const auto owner = OwnerOf(catalog, EditBetween(nullptr, stored));
  return owner && owner->guarded != nullptr ? storage.Get(owner->type, NamespaceOf(stored), owner->name) : Null();
}

// Returns the Change by a person that the operator is probably carrying out, or null.
const Json& CauseOfOperatorsWrite(const Catalog& catalog, const Storage& storage, const Json& change) {
  const Query query{.type = ChangeType(),
                    .ns = std::string(NamespaceOf(change)),
                    .labels = {{std::string(kObjectLabel), std::string(Label(change, kObjectLabel))}}};
  const auto window = catalog.settings().history.value_or(HistorySettings()).follow_up_for;
  const Json* latest = &Null();
  for (const Json* other : storage.cluster->Read(query).objects) {
    const bool is_followed = !Label(*other, kFollowedLabel).empty();
    const bool is_recent = At(*other, "spec", "byOperator") != true && storage.now - TimeOfChange(*other) < window;
    if (OutcomeOf(*other) != Outcome::kNotApplied && (is_followed || is_recent) &&
        (latest->is_null() || IsLater(*other, *latest)))
      latest = other;
  }
  return *latest;
}

}  // namespace

Recorder::Recorder(Cluster& cluster, Metrics& metrics, std::string own_namespace)
    : cluster_(&cluster),
      metrics_(&metrics),
      own_namespace_(std::move(own_namespace)),
      condenser_([this](const std::stop_token& stop) {
        while (const auto request = requests_.Pop(stop)) {
          try {
            auto record = Condense(*request);
            if (!record) continue;
            const size_t bytes = sizeof(Record) + record->change.size() + record->stored.size();
            // A delete is written first, because the PVCs and workloads that go with the object will soon be gone.
            const bool is_urgent = record->is_delete && !record->stored.empty();
            if (!records_.Push(std::move(*record), bytes, is_urgent)) metrics_->CountDroppedChange();
          } catch (const std::exception&) {
            metrics_->CountDroppedChange();
          }
        }
      }),
      writer_([this](const std::stop_token& stop) {
        Pace pace;
        while (const auto record = records_.Pop(stop)) {
          if (!IsCrdInstalled()) continue;
          LiveReader reader(*cluster_, NextCallOfHistory(), Until(NextCallOfHistory()));
          try {
            const size_t writes = Write(*record, {&reader, &record->catalog->storage_facts(), Now()});
            pace.Spend(writes + reader.reads(), stop);
          } catch (const std::exception& error) {
            Drop(error.what());
          }
        }
      }) {}

void Recorder::Offer(Request request) {
  const size_t bytes = sizeof(Request) + request.bytes + (request.decision.rulings.size() * sizeof(Finding) * 2);
  if (!requests_.Push(std::move(request), bytes)) metrics_->CountDroppedChange();
}

std::optional<Recorder::Record> Recorder::Condense(const Request& request) const {
  const Catalog& catalog = *request.catalog;
  Edit edit = request.read_edit();
  edit.time = std::chrono::floor<std::chrono::seconds>(request.time);
  const GuardedKind* guarded = catalog.KindOf(edit);
  if (guarded == nullptr || IsTerminating(edit.old_object)) return std::nullopt;
  Json answer = AnswerOf(request.decision);
  const bool is_admitted = answer["verdict"] != "deny" && !answer.contains("refused");
  Record record{.catalog = request.catalog, .is_delete = edit.operation == Operation::kDelete && is_admitted};
  const Json stored = OutlineOfStored(edit);
  if (!stored.is_null()) record.stored = Dump(stored);

  NoCluster none;
  const bool by_operator = IsByOperator(catalog, edit, none) ||
                           (!edit.subresource.empty() && IsNamedAsOperator(catalog.settings(), edit.user));
  if (by_operator ? !ChangesPods(edit, answer) : !IsWorthRecording(catalog, *guarded, edit, request.decision))
    return record.is_delete && !record.stored.empty() ? std::optional(record) : std::nullopt;

  if (by_operator && answer["verdict"] != "deny") record.attempt = Dump(AttemptOf(edit, answer));
  if (!edit.subresource.empty()) edit.kind = guarded->match.type.kind;
  const auto microsecond = std::chrono::floor<std::chrono::microseconds>(request.time - edit.time).count();
  Json change = ChangeFor(edit, std::move(answer), microsecond);
  if (by_operator) change["spec"]["byOperator"] = true;
  // A namespace that is being deleted takes nothing new, and would take its Changes along.
  const bool has_own_place =
      !edit.ns.empty() || (edit.IsOf(NamespaceType()) && !record.is_delete && edit.operation != Operation::kCreate);
  change["metadata"]["namespace"] = has_own_place ? edit.own_namespace() : own_namespace_;
  if (!is_admitted && record.attempt.empty()) {
    change["status"] = StatusOfRefused(change);
  } else if (!CanBeFollowed(*guarded, edit, change)) {
    change["status"] = {{"outcome", NameOf(Outcome::kUnknown)},
                        {"message", "stateguard admitted it, and does not follow such a change."}};
  } else if (edit.subresource.empty() && !by_operator && edit.operation == Operation::kUpdate) {
    change["status"]["before"]["spec"] = DigestOfSpec(edit.old_object);
  }
  record.change = Dump(change);
  return record;
}

size_t Recorder::RememberBeforeDelete(const Catalog& catalog, const Storage& storage, const Json& object) {
  const std::string_view ns = NamespaceType().Describes(object) ? NameOf(object) : NamespaceOf(object);
  std::vector<const Json*> workloads = {&object};
  if (ClaimType().Describes(object)) workloads = WorkloadsOf(storage, ns, NameOf(object));
  if (NamespaceType().Describes(object)) {
    workloads = WorkloadsIn(storage, ns);
    std::ignore = storage.List(ClaimType(), ns);
  }
  size_t writes = 0;
  for (const Json* workload : workloads) {
    const auto claims =
        ClaimType().Describes(object) ? std::vector{&object} : DataClaimsOf(storage, ns, *workload).objects;
    writes += RememberLastRun(*cluster_, catalog, storage, *workload, claims);
  }
  return writes;
}

size_t Recorder::Write(const Record& record, const Storage& storage) {
  const Catalog& catalog = *record.catalog;
  Json stored = ParseJson(record.stored).value_or(Json());
  const size_t writes = record.is_delete && !stored.is_null() ? RememberBeforeDelete(catalog, storage, stored) : 0;
  if (record.change.empty()) return writes;
  Json change = ParseJson(record.change).value_or(Json());
  const Json attempt = ParseJson(record.attempt).value_or(Json());
  if (At(change, "spec", "byOperator") == true) {
    if (const Json& owner = OwnerOfStored(catalog, storage, stored); !owner.is_null()) {
      MoveToOwner(change, owner);
      stored = owner;
    }
    const Json& cause = CauseOfOperatorsWrite(catalog, storage, change);
    if (!cause.is_null() && (attempt.is_null() || At(cause, "status", "attempt") == attempt)) return writes;
    if (!Label(cause, kFollowedLabel).empty()) {
      cluster_->Write({"PATCH",
                       ChangeType(),
                       std::string(NamespaceOf(cause)),
                       std::string(NameOf(cause)),
                       {{"status", {{"attempt", attempt}}}}},
                      NextCallOfHistory());
      return writes + 1;
    }
    if (!cause.is_null() && !change["spec"].contains("refused")) return writes;
  }
  if (At(change, "status", "outcome").is_null()) {
    // A Scale shows nothing of its parent but the count.
    if (stored.is_null() && At(change, "spec", "operation") == "UPDATE")
      stored = ObjectOfChange(catalog, storage, change);
    Json status = FirstStatusOf(catalog, storage, change, stored);
    status.merge_patch(Members(At(change, "status")));
    change["status"] = std::move(status);
    if (!attempt.is_null()) change["status"]["attempt"] = attempt;
    change["metadata"]["labels"][std::string(kFollowedLabel)] = "true";
  }
  return writes + Store(change);
}

size_t Recorder::Store(const Json& change) {
  const std::string ns(NamespaceOf(change));
  const std::string name(NameOf(change));
  const ApiReply created = cluster_->Write({"POST", ChangeType(), ns, "", change}, NextCallOfHistory());
  if (created.ok()) ++written_;
  // A namespace that is terminating or gone refuses it, and nobody could read it there.
  const bool has_no_place =
      created.status == 404 || (created.status == 403 && created.error.find("being terminated") != std::string::npos);
  if (!created.ok() && created.status != 409 && !has_no_place) Drop(created.error);
  if (created.status != 409 || OutcomeOf(change) != Outcome::kNotApplied) return 1;

  // Two replicas may count at once, so the write holds only for the count that was read.
  constexpr size_t kTries = 3;
  for (size_t tries = 1; tries <= kTries; ++tries) {
    const std::vector<Json> found =
        cluster_->FetchAll({.type = ChangeType(), .ns = ns, .name = name}, NextCallOfHistory());
    if (found.empty()) return 1 + tries;
    const Json& known = found.front();
    Json patch = {{"metadata", {{"resourceVersion", At(known, "metadata", "resourceVersion")}}},
                  {"spec", change["spec"]}};
    patch["spec"]["count"] = AsCount(At(known, "spec", "count"), 1) + 1;
    if (cluster_->Write({"PATCH", ChangeType(), ns, name, std::move(patch)}, NextCallOfHistory()).status != 409)
      return 1 + (2 * tries);
  }
  Drop("the Change was counted by another replica at each try");
  return 1 + (2 * kTries);
}

bool Recorder::IsCrdInstalled() {
  if (Clock::now() < next_look_for_crd_) return has_crd_.value_or(true);
  const ApiReply reply = cluster_->client().Call({.path = "/apis/" + ChangeType().ApiVersion()}, NextCallOfHistory());
  next_look_for_crd_ = Clock::now() + std::chrono::seconds(reply.ok() ? 60 : 1);
  // If the API server is away, the write is tried, and its failure is counted.
  if (!reply.ok() && reply.status != 404) return has_crd_.value_or(true);
  if (!reply.ok() && has_crd_ != false)
    LogInfo("the history is off, since the CRD changes.stateguard.dev is not installed");
  has_crd_ = reply.ok();
  return reply.ok();
}

void Recorder::Drop(const std::string& error) {
  metrics_->CountDroppedChange();
  if (Clock::now() < next_error_line_) return;
  next_error_line_ = Clock::now() + std::chrono::minutes(1);
  LogError("a Change was not written", {{"error", error}});
}

}  // namespace stateguard
