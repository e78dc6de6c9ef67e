#include "policies/load/catalog.h"

#include "policies/load/pack_files.h"
#include "policies/storage/protection.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool IsTooNew(const Settings& settings, const Policy& policy) {
  return settings.policies_as_of && policy.since > settings.policies_as_of && !settings.actions.contains(policy.id);
}

// An action for the id wins over one for the pack, and that wins over one for the category.
auto ActionSetFor(const Settings& settings, const Policy& policy) {
  auto set = settings.actions.find(policy.id);
  if (settings.actions.empty()) return set;
  if (set == settings.actions.end()) set = settings.actions.find(Concat(policy.pack(), "/*"));
  return set == settings.actions.end() ? settings.actions.find(Concat(kCategoryPrefix, policy.category)) : set;
}

bool IsActionSet(const Settings& settings, const Policy& policy) {
  return ActionSetFor(settings, policy) != settings.actions.end();
}

// An empty list of versions means every version.
void Widen(Match& match, const Match& other) {
  if (!match.scale) match.scale = other.scale;
  match.upgrades = match.upgrades || other.upgrades;
  if (other.versions.empty()) match.versions.clear();
  for (const std::string& version : other.versions) {
    if (!match.versions.empty() && !Contains(match.versions, version)) match.versions.push_back(version);
  }
  if (match.versions.size() != 1) match.type.version.clear();
}

}  // namespace

std::optional<Verdict> ActionUnder(const Settings& settings, const Policy& policy) {
  Verdict action = policy.action;
  const auto set = ActionSetFor(settings, policy);
  if (set != settings.actions.end()) {
    if (set->second == Settings::Action::kOff) return std::nullopt;
    // An action for a whole pack or category does not make a repair-only policy warn or deny.
    if (set->first == policy.id || action != Verdict::kAllow)
      action = set->second == Settings::Action::kDeny ? Verdict::kDeny : Verdict::kWarn;
  }
  if (!policy.operators_below) return action;
  const auto version = settings.operator_versions.find(policy.pack());
  if (version == settings.operator_versions.end()) {
    return policy.warns_if_version_unset ? std::optional(std::min(action, Verdict::kWarn)) : std::nullopt;
  }
  return version->second < *policy.operators_below ? std::optional(action) : std::nullopt;
}

bool IsHeldBack(const Settings& settings, const Policy& policy, std::string_view release) {
  return settings.policies_as_of && !release.empty() && ParseVersion(release) > settings.policies_as_of &&
         !settings.actions.contains(policy.id);
}

const Reads& GuardedKind::reads(bool of_operators) const {
  LazyReads& lazy = lazy_reads->at(of_operators ? 1 : 0);
  std::call_once(lazy.once, [&] { lazy.reads = std::make_unique<const Reads>(ReadsOf(*this, of_operators)); });
  return *lazy.reads;
}

bool GuardedKind::Judges(Operation operation) const {
  return std::ranges::any_of(
      policies, [&](const ActivePolicy& active) { return Contains(active.policy->operations, operation); });
}

Catalog::Catalog(Packs packs, Settings settings, bool guards_any_custom_resource)
    : packs_(std::move(packs)),
      settings_(std::move(settings)),
      engines_(EnginesOf(packs_)),
      guards_any_custom_resource_(guards_any_custom_resource) {
  // Namespaces are guarded even without a pack, because of their mode label.
  AddKind({.type = NamespaceType(), .versions = {NamespaceType().version}});
  storage_facts_.trash = settings_.trash;
  storage_facts_.editable_claim_templates = settings_.editable_claim_templates;
  for (const auto& pack : packs_) AddMatches(*pack);
  const auto add_unlisted = [&](const Match& match) {
    if (Listed(match.type.group, match.type.kind) == nullptr) AddKind(match);
  };
  std::ranges::for_each(settings_.generic_resources, add_unlisted);
  for (const auto& pack : packs_) std::ranges::for_each(pack->stateful_kinds, add_unlisted);
  for (const auto& pack : packs_) {
    if (!pack->matches_unguarded) continue;
    AddPolicies(*pack, generic_checks_);
    for (auto& [key, kind] : kinds_) {
      const bool names_it = std::ranges::find(kind.packs, pack.get(), &PackMatch::pack) != kind.packs.end();
      if (!names_it && (kind.packs.empty() ? !kind.Is(NamespaceType()) : IsCustomGroup(key.first)))
        AddPolicies(*pack, kind, !kind.packs.empty());
    }
  }
  if (settings_.trash) AddKind({.type = ClaimType(), .versions = {ClaimType().version}}).goes_to_trash = true;
  // The kind is a label of the metrics, so all kinds that no pack names share one value.
  any_kind_.match.type.kind = "other";
  AddPoliciesForAnyKind(any_kind_);
  for (auto& [key, kind] : kinds_) {
    if (kind.Judges(Operation::kDelete)) AddPoliciesForAnyKind(kind);
    NoteDeletes(kind);
  }
  // The protect label's policy runs first. Lookups share one deadline, and a long list for a mere warning must not use
  // up the time that its denial needs.
  for (auto& [key, kind] : kinds_) {
    std::ranges::stable_partition(kind.policies, [](const ActivePolicy& active) {
      return active.policy->with_packs == Policy::WithPacks::kAlways && active.policy->action == Verdict::kDeny;
    });
  }
}

void Catalog::NoteDeletes(GuardedKind& kind) {
  const auto is_own = [&](const ActivePolicy& active) {
    return std::ranges::find(kind.packs, active.pack, &PackMatch::pack) != kind.packs.end();
  };
  const auto is_same = [&](const Match& other) { return kind.Is(other.type); };
  const bool is_stateful =
      std::ranges::any_of(settings_.generic_resources, is_same) ||
      std::ranges::any_of(packs_, [&](const auto& pack) { return std::ranges::any_of(pack->stateful_kinds, is_same); });
  kind.only_deletes = !kind.packs.empty() && !is_stateful && !kind.Is(NamespaceType()) &&
                      std::ranges::all_of(kind.policies, [&](const ActivePolicy& active) {
                        return !is_own(active) || active.policy->operations == std::vector{Operation::kDelete};
                      });
  if (kind.only_deletes) {
    std::erase_if(kind.policies, [](const ActivePolicy& active) {
      return active.policy->operations == std::vector{Operation::kScan};
    });
  }
  // Secrets are never read, and the delete of a Deployment takes no data along.
  if (!kind.Judges(Operation::kDelete) || kind.Is(SecretType()) || kind.Is(DeploymentType())) return;
  storage_facts_.judged_deletes.push_back(kind.match.type);
  if (std::ranges::any_of(kind.policies, [](const ActivePolicy& active) {
        return active.policy->irreversible && Contains(active.policy->operations, Operation::kDelete);
      }))
    storage_facts_.irreversible_deletes.push_back(kind.match.type);
}

void Catalog::AddMatches(const Pack& pack) {
  for (const Match& match : pack.matches) {
    GuardedKind& kind = AddKind(match);
    if (kind.packs.empty() || kind.packs.back().pack != &pack) AddPolicies(pack, kind);
    kind.packs.push_back({&pack, &match});
    std::ranges::copy(pack.described, std::back_inserter(kind.described));
    for (const Match& namesake : pack.matches) {
      if (namesake.type.kind == match.type.kind && !namesake.name_label.empty())
        kind.name_labels.push_back(namesake.name_label);
    }
    if (!match.name_label.empty()) storage_facts_.owners.push_back({match.type, match.name_label, match.labels});
  }
}

GuardedKind& Catalog::AddKind(const Match& match) {
  const auto [entry, is_new] = kinds_.try_emplace({match.type.group, match.type.kind});
  if (is_new) {
    entry->second.match = match;
  } else {
    Widen(entry->second.match, match);
  }
  return entry->second;
}

void Catalog::AddPolicies(const Pack& pack, GuardedKind& kind, bool beside_its_packs) const {
  for (const Policy& policy : pack.policies) {
    const auto action = ActionUnder(settings_, policy);
    if (!action || (!policy.kinds.empty() && !Contains(policy.kinds, kind.match.type.kind)) ||
        (beside_its_packs && policy.with_packs == Policy::WithPacks::kNever))
      continue;
    kind.policies.push_back({&policy, &pack, *action, IsTooNew(settings_, policy), IsActionSet(settings_, policy)});
  }
}

void Catalog::AddPoliciesForAnyKind(GuardedKind& kind) const {
  for (const auto& pack : packs_) {
    for (const Policy& policy : pack->policies) {
      if (!policy.kind->judges_any_kind) continue;
      const auto action = ActionUnder(settings_, policy);
      if (!action || std::ranges::find(kind.policies, &policy, &ActivePolicy::policy) != kind.policies.end() ||
          (!policy.kinds.empty() && !Contains(policy.kinds, kind.match.type.kind)))
        continue;
      kind.policies.push_back({.policy = &policy,
                               .pack = pack.get(),
                               .action = *action,
                               .too_new = IsHeldBack(settings_, policy, "0.3"),
                               .action_is_set = IsActionSet(settings_, policy),
                               .beyond_its_pack = true});
    }
  }
}

const GuardedKind* Catalog::Listed(std::string_view group, std::string_view kind) const {
  const auto found = kinds_.find({std::string(group), std::string(kind)});
  return found == kinds_.end() ? nullptr : &found->second;
}

const GuardedKind* Catalog::KindOf(const Edit& edit) const {
  if (edit.subresource.empty()) {
    const GuardedKind* listed = Listed(edit.group, edit.kind);
    if (listed == nullptr && guards_any_custom_resource_ && IsCustomGroup(edit.group)) return &generic_checks_;
    const bool only_protect_applies =
        edit.operation == Operation::kDelete &&
        (listed == nullptr || !(listed->Judges(Operation::kDelete) || listed->goes_to_trash));
    return only_protect_applies && CanBeProtected(edit.group, edit.kind) ? &any_kind_ : listed;
  }
  if (edit.subresource != "scale") return nullptr;
  for (auto it = kinds_.lower_bound({edit.group, ""}); it != kinds_.end() && it->first.first == edit.group; ++it) {
    if (it->second.match.scale && it->second.match.type.resource == edit.resource) return &it->second;
  }
  return nullptr;
}

}  // namespace stateguard
