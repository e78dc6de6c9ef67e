#include "cli/migrate/move/migration.h"
#include "policies/engines/last_run.h"
#include "policies/history/follow_up.h"
#include "policies/history/record.h"
#include "policies/model/marks.h"
#include "policies/model/object_store.h"
#include "policies/storage/kept_secret.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/text.h"
#include "tests/fuzz/targets.h"

namespace stateguard {
namespace {

constexpr Time kNewYear = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);

void FollowToTheEnd(Json change, ObjectStore& cluster) {
  const Catalog& catalog = FuzzedCatalog();
  for (const int minutes : {0, 4, 40, 2000}) {
    const Storage storage{&cluster, &catalog.storage_facts(), kNewYear + std::chrono::minutes(minutes)};
    const FollowUp next = FollowUpOn(catalog, storage, change, minutes == 2000);
    Insist(next.is_final || next.look_again_in > std::chrono::seconds(0), "the follow-up does not spin");
    change["status"] = next.status;
    const std::string event = DescribeFailure(change);
    Insist(event.size() <= 1024 && Printable(event) == event, "an Event is one short printable line");
    if (next.is_final) return;
  }
}

void ReadAsTrashNotes(const Json& stored) {
  const Json& claim = At(stored, "claim", "metadata");
  const Json volume = {{"metadata", {{"name", "pv"}, {"uid", "pv"}, {"annotations", {{kTrashNotes, Dump(stored)}}}}},
                       {"spec", {{"persistentVolumeReclaimPolicy", "Retain"}, {"claimRef", claim}}},
                       {"status", {{"phase", "Released"}}}};
  const Expiry expiry = ExpiryOfVolume(volume, {.status = Reading::Status::kAbsent}, kNewYear);
  const auto notes = ReadTrashNotes(volume);
  if (expiry.step == Expiry::Step::kErase)
    Insist(notes && !notes->was_protected && expiry.until <= kNewYear, "only a PV whose time is up is erased");
  if (!notes) return;
  Json again = volume;
  again.merge_patch(KeepingPatch(volume, *notes));
  Insist(ReadTrashNotes(again).has_value(), "what the trash writes can be read");
}

void ReadAsKeptSecret(const Json& stored) {
  const Json copy = {
      {"metadata", {{"labels", {{kKeptSecretLabel, "shop"}}}, {"annotations", {{kTrashNotes, Dump(stored)}}}}}};
  const auto kept = ReadKeptSecret(copy);
  if (!kept) return;
  Insist(ExpiryOfSecret(*kept, {}, {}) >= kept->time, "a copy does not expire before it was made");
  Json secret = SecretFromCopy(copy, *kept);
  secret["metadata"]["annotations"][std::string(kRestoredAnnotation)] = "copy";
  Insist(NameOf(secret) == kept->name, "a Secret gets its name back");
}

}  // namespace

void FuzzHistory(std::string_view bytes) {
  const std::vector<Document> documents = DocumentsIn(bytes);
  if (documents.size() < 2 || !documents[0].value.is_object() || !documents[1].value.is_object()) return;
  ObjectStore cluster;
  for (size_t i = 1; i < documents.size(); ++i) cluster.Add(documents[i].value);

  Edit edit = EditBetween(documents[0].value, documents[1].value);
  edit.time = kNewYear;
  Json change = ChangeFor(edit, AnswerOf({}), 0);
  Insist(NameOf(change).size() <= 253 && FoldToDns(NameOf(change)) == NameOf(change), "a Change has a valid name");
  change["metadata"]["namespace"] = edit.ns;
  const Catalog& catalog = FuzzedCatalog();
  change["status"] = FirstStatusOf(catalog, {&cluster, &catalog.storage_facts(), kNewYear}, change, edit.old_object);
  FollowToTheEnd(std::move(change), cluster);

  // The CRD's schema guarantees this much of a stored Change, and no more.
  for (const Document& document : documents) {
    const Json& status = At(document.value, "status");
    if (ChangeType().Describes(document.value) && (status.is_object() || status.is_null()))
      FollowToTheEnd(document.value, cluster);
  }
}

void FuzzStored(std::string_view bytes) {
  const std::vector<Document> documents = DocumentsIn(bytes);
  if (documents.empty()) return;
  const Json& stored = documents.front().value;
  ReadAsTrashNotes(stored);
  ReadAsKeptSecret(stored);

  const Migration migration = MigrationIn(stored);
  Insist(MigrationIn(AsJson(migration)).Seal() == migration.Seal(), "a saved migration keeps its seal");

  const Json& workload = documents.back().value;
  const Json claim = {{"metadata", {{"name", "data-db-0"}}}};
  const Json volume = {{"metadata", {{"annotations", {{kLastRunAnnotation, Dump(stored)}}}}}};
  RememberedBy(FuzzedCatalog().engines(), workload, claim, volume);
  LastRunOn(FuzzedCatalog().engines(), workload, claim, volume);
}

}  // namespace stateguard
