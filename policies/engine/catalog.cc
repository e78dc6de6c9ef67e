#include "policies/engine/catalog.h"

#include "policies/core/files.h"
#include "policies/core/text.h"
#include "policies/engine/override.h"
#include "policies/engine/pack_files.h"
#include "policies/engine/restart_hold.h"

namespace stateguard {
namespace {

std::optional<Verdict> ActionUnder(const Settings& settings, const Policy& policy) {
  Verdict action = policy.action;
  auto set = settings.actions.find(policy.id);
  const bool by_name = set != settings.actions.end();
  if (!by_name) set = settings.actions.find(Concat(policy.pack(), "/*"));
  if (set != settings.actions.end()) {
    if (set->second == Settings::Action::kOff) return std::nullopt;
    // PACK/* does not turn a mere repair into a complaint.
    if (by_name || action != Verdict::kAllow)
      action = set->second == Settings::Action::kDeny ? Verdict::kDeny : Verdict::kWarn;
  }
  if (!policy.operators_below) return action;
  const auto version = settings.operator_versions.find(policy.pack());
  if (version == settings.operator_versions.end()) {
    return policy.warns_if_version_unset ? std::optional(std::min(action, Verdict::kWarn)) : std::nullopt;
  }
  return version->second < *policy.operators_below ? std::optional(action) : std::nullopt;
}

void Project(const Uses& uses, Projection& projection) {
  for (const PathUse& use : uses.paths) {
    for (const FieldPath& path : use.spellings) projection.Add(path);
  }
}

void Project(const Uses& uses, Target::Reads& reads) {
  Project(uses, reads.all);
  for (const PathUse& use : uses.paths) {
    for (const FieldPath& path : use.spellings) {
      // Policies see the stored status on both sides.
      if (path.steps().empty() || path.steps().front().name != "status") reads.guarded.Add(path);
    }
  }
}

void ProjectWhatTheEngineReads(Target::Reads& reads) {
  for (const char* path : {"apiVersion", "kind", "metadata.name", "metadata.generateName", "metadata.namespace",
                           "metadata.uid", "metadata.generation", "metadata.ownerReferences",
                           "metadata.deletionTimestamp", "metadata.finalizers", "metadata.labels"}) {
    reads.all.Add(FieldPath::Parse(path));
  }
  const FieldPath annotations = FieldPath::Parse("metadata.annotations");
  reads.all.Add(annotations);
  for (const std::string_view name : {kAllowAnnotation, kAllowUntilAnnotation, kGenerationStamp})
    reads.guarded.Add(annotations.Field(name));
}

}  // namespace

bool Target::Judges(Operation operation) const {
  return std::ranges::any_of(
      policies, [&](const ActivePolicy& active) { return Contains(active.policy->operations, operation); });
}

bool IsCustomGroup(std::string_view group) { return Contains(group, '.') && !group.ends_with(".k8s.io"); }

Catalog::Catalog(std::vector<Pack> packs, Settings settings, bool guards_any_custom_resource)
    : packs_(std::move(packs)), settings_(std::move(settings)) {
  for (const Pack& pack : packs_) {
    for (const Match& match : pack.matches) {
      Target& target = targets_.try_emplace({match.type.group, match.type.kind}, Target{match, &pack}).first->second;
      if (!target.match.scale) target.match.scale = match.scale;
      AddPolicies(pack, target);
    }
  }
  const auto guard_by_shape = [&](Target& target) {
    for (const Pack& pack : packs_) {
      if (pack.matches_unguarded) AddPolicies(pack, target);
    }
  };
  for (const Match& match : settings_.generic_resources) {
    const auto [entry, is_new] = targets_.try_emplace({match.type.group, match.type.kind}, Target{match});
    if (is_new) guard_by_shape(entry->second);
  }
  if (guards_any_custom_resource) guard_by_shape(any_custom_resource_.emplace());
}

void Catalog::AddPolicies(const Pack& pack, Target& target) const {
  for (Target::Reads* reads : {&target.of_people, &target.of_operators}) {
    ProjectWhatTheEngineReads(*reads);
    Project(pack.uses, *reads);
  }
  for (const Policy& policy : pack.policies) {
    const auto action = ActionUnder(settings_, policy);
    if (!action || (!policy.kinds.empty() && !Contains(policy.kinds, target.match.type.kind))) continue;
    target.policies.push_back({&policy, &pack, *action});
    if (Contains(policy.operations, Operation::kScan)) Project(policy.uses, target.scan_projection);
    if (!policy.kind->holds_operators) Project(policy.uses, target.of_people);
    Project(policy.uses, target.of_operators);
  }
}

const Target* Catalog::Listed(std::string_view group, std::string_view kind) const {
  const auto found = targets_.find({std::string(group), std::string(kind)});
  return found == targets_.end() ? nullptr : &found->second;
}

const Target* Catalog::TargetOf(const Edit& edit) const {
  if (edit.subresource.empty()) {
    const Target* listed = Listed(edit.group, edit.kind);
    return listed == nullptr && any_custom_resource_ && IsCustomGroup(edit.group) ? &*any_custom_resource_ : listed;
  }
  if (edit.subresource != "scale") return nullptr;
  for (auto it = targets_.lower_bound({edit.group, ""}); it != targets_.end() && it->first.first == edit.group; ++it) {
    if (it->second.match.scale && it->second.match.type.resource == edit.resource) return &it->second;
  }
  return nullptr;
}

const Policy* Catalog::FindPolicy(std::string_view id) const {
  for (const Pack& pack : packs_) {
    if (const auto found = std::ranges::find(pack.policies, id, &Policy::id); found != pack.policies.end())
      return &*found;
  }
  return nullptr;
}

std::shared_ptr<const Catalog> LoadCatalog(const CatalogSources& sources) {
  std::vector<Pack> packs = LoadPacks(ReadPackFiles(sources.policies).packs);
  Settings settings;
  if (!sources.config.empty()) {
    const auto documents = ReadDocuments(ReadFile(sources.config), sources.config.string());
    if (documents.size() > 1) Config(documents[1]).Fail("the settings must be one document");
    if (!documents.empty()) settings = LoadSettings(documents.front(), packs);
  }
  return std::make_shared<const Catalog>(std::move(packs), std::move(settings), sources.guards_any_custom_resource);
}

}  // namespace stateguard
