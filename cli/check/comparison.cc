#include "cli/check/comparison.h"

#include "cli/check/manifest_edit.h"
#include "cli/common/catalog_choice.h"
#include "cli/common/manifest_files.h"
#include "policies/admit/decide.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"

namespace stateguard {
namespace {

// Repositories repeat their namespaces, patch their Deployments in overlays, and hold Secrets that cannot be read back.
// For such kinds, a repeated or unreadable object is not an error.
bool IsBesideTheData(const Json& object) {
  return !IsCustomGroup(ApiGroupOf(object)) && !StatefulSetType().Describes(object) && !ClaimType().Describes(object);
}

}  // namespace

CheckSetup::CheckSetup(const CheckCommand& command) : ns(command.cluster.ns) {
  if (command.live) {
    const ClusterAccess access = command.cluster.Access();
    ns = access.ns;
    cluster.emplace(access);
  }
  if (cluster) {
    catalog = ChooseCatalog(command.catalog, &*cluster).catalog;
  } else {
    catalog = LoadCatalog(ReadCatalogFiles(command.catalog), command.catalog);
    RefuseUnknownNames(catalog->settings());
  }
  if (command.objects.empty()) return;
  ObjectStore& store = objects.emplace();
  ReadManifests(command.objects, [&](Document document) { store.Add(std::move(document.value)); });
  WithholdWhatDumpsOmit(store);
}

Comparison::Comparison(CheckSetup& setup, std::vector<Document>& old_side, std::vector<Document>& new_side,
                       Outcome& outcome)
    : setup_(&setup), manifests_(setup.declared) {
  std::array<std::vector<const Document*>, 2> sides;
  // This returns the error if the manifest is broken.
  const auto take = [&](Document& document, bool is_new) -> std::optional<std::string> {
    // A SOPS file is skipped, because an encrypted value changes with each save.
    if (document.value.contains("sops")) return std::nullopt;
    const GuardedKind* guarded = KindOf(document.value);
    if (auto error = Prepare(document, guarded, is_new)) return error;
    is_new ? manifests_.AddNew(document.value) : manifests_.AddOld(document.value);
    if (guarded != nullptr) sides.at(is_new ? 1 : 0).push_back(&document);
    return std::nullopt;
  };
  for (Document& document : old_side) {
    if (take(document, false)) ++outcome.report.skipped_inputs["broken objects of the old side"];
  }
  for (Document& document : new_side) {
    const auto error = take(document, true);
    const auto is_same = [&](const Document& old) { return Same(old.value, document.value); };
    if (error && std::ranges::none_of(old_side, is_same)) outcome.errors.push_back(*error);
  }
  DropAmbiguous(sides, outcome);
  pairs_ = PairManifests(sides[0], sides[1]);
}

std::optional<std::string> Comparison::Prepare(Document& document, const GuardedKind* guarded, bool is_new) const try {
  CheckManifest(document);
  if (guarded != nullptr) Complete(document, *guarded);
  if (is_new) CheckCounts(document);
  return std::nullopt;
} catch (const InputError& error) {
  return error.what();
}

void Comparison::DropAmbiguous(std::array<std::vector<const Document*>, 2>& sides, Outcome& outcome) const {
  std::set<const Document*> dropped;
  for (const SameNameManifests& same_name : AmbiguousManifests(sides[0], sides[1])) {
    const auto& [olds, news] = same_name;
    const Json& object = (news.empty() ? olds : news).front()->value;
    // Manifests without a name are creates, so they are not ambiguous.
    if (NameOf(object).empty() && !IsBesideTheData(object) && olds.empty()) continue;
    const auto is_same = [](const Document* a, const Document* b) { return Same(a->value, b->value); };
    const bool is_touched = !std::ranges::is_permutation(olds, news, is_same);
    const bool is_guarded = !IsBesideTheData(object) && KindOf(object) != &setup_->catalog->generic_checks();
    try {
      // A repeat on the old side alone must not block its own repair.
      if (is_guarded && is_touched)
        std::ignore = PairManifests(
            AmbiguousManifests({}, news).empty() && olds.size() > 1 ? std::vector<const Document*>() : olds, news);
      ++outcome.report.skipped_inputs["repeated objects"];
    } catch (const InputError& error) {
      outcome.errors.emplace_back(error.what());
    }
    for (const auto& side : same_name) dropped.insert(side.begin(), side.end());
  }
  for (auto& side : sides) std::erase_if(side, [&](const Document* document) { return dropped.contains(document); });
}

const GuardedKind* Comparison::KindOf(const Json& object) const {
  Edit edit;
  edit.group = ApiGroupOf(object);
  edit.kind = Text(At(object, "kind"));
  const GuardedKind* guarded = setup_->catalog->KindOf(edit);
  const auto edits = {Operation::kCreate, Operation::kUpdate, Operation::kDelete};
  return guarded != nullptr &&
                 std::ranges::any_of(edits, [&](Operation operation) { return guarded->Judges(operation); })
             ? guarded
             : nullptr;
}

void Comparison::Complete(Document& document, const GuardedKind& guarded) const {
  // Without a name, the manifest would pass as a create, beside a delete of the old object.
  if (!guarded.packs.empty() && !IsBesideTheData(document.value) && NameOf(document.value).empty() &&
      At(document.value, "metadata", "generateName").is_null()) {
    FailAt(document.file, document.LineOf(FieldPath::Parse("metadata.name")), "metadata.name is missing");
  }
  if (!setup_->ns.empty() && guarded.match.type.namespaced && NamespaceOf(document.value).empty())
    FieldPath::Parse("metadata.namespace").Set(document.value, setup_->ns);
}

// A manifest whose old side is unknown must not pass as a create.
Reading Comparison::Stored(const Document& manifest, ClusterReader& reader) const {
  const Edit edit = EditBetween(nullptr, manifest.value);
  ResourceType type = KindOf(manifest.value)->match.type;
  type.group = edit.group;
  type.kind = edit.kind;
  type.version = edit.version;
  if (IsGlob(edit.name) || edit.name.empty()) return {};
  Reading reading = reader.Read({.type = type, .ns = edit.ns, .name = edit.name});
  if (!reading.error.empty() && !IsBesideTheData(manifest.value))
    throw InputError(Concat(manifest.Where(), ": cannot read ", SubjectOf(edit.kind, edit), ": ", reading.error));
  return reading;
}

Decision Comparison::Judge(const Document* old_side, const Document* new_side) {
  constexpr std::chrono::minutes kPatience(1);
  std::optional<LiveReader> live;
  if (setup_->cluster) live.emplace(*setup_->cluster, Clock::now() + kPatience, kPatience);
  const auto value_of = [](const Document* document) { return document == nullptr ? Json() : document->value; };
  Json new_object = value_of(new_side);
  const Reading stored = live && new_side != nullptr ? Stored(*new_side, *live) : Reading();
  // A CI account often has no right to read Secrets.
  if (stored.unavailable()) return {.gaps = {{"its policies", KindAndName(new_object), stored.error}}};
  Json old_object = live && new_side != nullptr ? stored.first() : value_of(old_side);
  if (!new_object.is_null() && CameFromCluster(old_object) && (live || !CameFromCluster(new_object)))
    new_object = Applied(old_object, new_object);
  if (new_object.is_null()) old_object = manifests_.Bound(std::move(old_object));
  Edit edit = EditOfManifests(std::move(old_object), std::move(new_object));
  edit.time = Now();
  NoCluster none;
  ClusterReader* rest = setup_->objects ? static_cast<ClusterReader*>(&*setup_->objects) : &none;
  const auto reader = manifests_.ReaderFor(edit, live ? *live : *rest);
  Decision decision = DecideWhole(*setup_->catalog, edit, *reader);
  std::erase_if(decision.rulings, [&](const Ruling& ruling) { return RestsOnUnknownText(*ruling.finding, edit); });
  // The PV's manifest may still name a PVC, but no PVC of the new side uses the PV, and its disk is retained.
  if (new_side == nullptr && !CameFromCluster(edit.old_object) && manifests_.IsRetainedAndFree(edit.old_object))
    std::erase_if(decision.rulings, [](const Ruling& ruling) { return ruling.finding->policy.starts_with("volume/"); });
  return decision;
}

}  // namespace stateguard
