#include "policies/load/volume.h"

#include <span>

#include "policies/load/policy.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// What an operator does with a change.
enum class Does : uint8_t { kHandles, kIgnores, kWedges, kRecreates, kErases, kExpands, kCascades };
constexpr std::array<std::string_view, 7> kDoesNames = {"handles", "ignores", "wedges",  "recreates",
                                                        "erases",  "expands", "cascades"};

std::string_view CategoryOf(Does does) {
  switch (does) {
    case Does::kIgnores: return "ignored";
    case Does::kRecreates: return "outage";
    case Does::kErases: return kDataLoss;
    default: return "stuck";
  }
}

// The policy that one key of a volume gives.
struct Draft {
  Config outcome;
  Does does;
  Json policy;
};

class VolumePolicies {
 public:
  VolumePolicies(const Config& volume, std::string_view pack, const Scope& scope, const PackNames& names)
      : volume_(volume), pack_(pack), name_(volume["name"].String()), binder_(BinderFor(&scope, names, unused_)) {}

  std::vector<Document> All() {
    Growth();
    Shrink();
    Reclass();
    ClaimSpec();
    Members("add", "added", "Keep to the disks that exist");
    Members("remove", "removed", "Keep the disk");
    Delete();
    Drift();
    return std::move(policies_);
  }

 private:
  [[nodiscard]] Draft Begin(std::string_view key, std::string_view suffix, std::span<const Does> accepted) const {
    const Config outcome = volume_[key];
    std::vector<std::string_view> choices;
    for (const Does does : accepted) choices.push_back(kDoesNames.at(static_cast<size_t>(does)));
    const size_t chosen = (outcome.value().is_object() ? outcome["does"] : outcome).Choice(choices);
    Json policy = {{"id", Concat(pack_, "/", name_, "-", suffix)}, {"each", name_}};
    for (const char* shared : {"kinds", "since", "source"}) policy[shared] = volume_[shared].value();
    return {outcome, accepted[chosen], std::move(policy)};
  }

  // Begins a policy on an edit of the spec, to which the volume's conditions apply.
  [[nodiscard]] Draft BeginEdit(std::string_view key, std::string_view suffix, std::string_view rule,
                                std::span<const Does> accepted, std::string_view keep = "Keep {old}") const {
    Draft draft = Begin(key, suffix, accepted);
    for (const char* shared : {"when", "unless", "warnWhen", "action"}) draft.policy[shared] = volume_[shared].value();
    const std::string instead = volume_["instead"].StringOr("");
    draft.policy.update({{"rule", rule},
                         {"harm", HarmOf(draft.does)},
                         {"remedy", Concat(keep, instead.empty() ? "" : ", or ", instead, ".")},
                         {"category", CategoryOf(draft.does)}});
    return draft;
  }

  // The outcome's own keys win over the draft's, and a null removes a key.
  void Finish(Draft draft) {
    if (draft.does == Does::kHandles) return;
    for (const auto& [key, value] : stateguard::Members(draft.outcome.value())) {
      if (key != "does") draft.policy[key] = value;
    }
    std::erase_if(draft.policy.get_ref<Json::object_t&>(), [](const auto& member) { return member.second.is_null(); });
    policies_.push_back((draft.outcome ? draft.outcome : volume_).Derive(std::move(draft.policy)));
  }

  [[nodiscard]] std::string HarmOf(Does does) const {
    switch (does) {
      case Does::kIgnores: return "The operator ignores this change, and the disks stay as they are.";
      case Does::kRecreates:
        return "The operator deletes the StatefulSet with its pods and makes it again, and the PVCs stay as they "
               "are.";
      case Does::kErases: return "The operator deletes the PVCs, and their data with them.";
      default: return volume_["wedged"].StringOr("The operator fails on this at each reconcile, until it is reverted.");
    }
  }

  [[nodiscard]] Json LookupOrNull(const std::string& name) const {
    return binder_.HasLookup(name) ? Json(name) : Json();
  }

  // Says where the value in effect can be read. An operator that is stuck recovers when the spec returns to the value
  // in its volumeClaimTemplate.
  [[nodiscard]] Json Evidence(Does does) const {
    return volume_["applied"] ? volume_["applied"].value() : EvidenceInClaims(does);
  }

  [[nodiscard]] Json EvidenceInClaims(Does does) const {
    Json evidence;
    if (does == Does::kWedges && binder_.HasLookup("template")) evidence.push_back({{"lookup", "template"}});
    if (binder_.HasLookup("claims")) evidence.push_back({{"lookup", "claims"}});
    return evidence;
  }

  [[nodiscard]] Json SizeKeys() const {
    return {{"path", volume_["size"].value()}, {"as", volume_["as"].value()}, {"default", volume_["default"].value()}};
  }

  void Growth() {
    Draft draft = BeginEdit(
        "grow", "growth", "no-growth",
        std::array{Does::kExpands, Does::kIgnores, Does::kWedges, Does::kRecreates, Does::kErases, Does::kHandles});
    if (draft.does == Does::kExpands) {
      if (draft.outcome.value().is_object()) draft.outcome.Fail("'grow: expands' gives no policy; see 'cannotExpand'");
      draft = BeginEdit("cannotExpand", "cannot-expand", "expandable",
                        std::array{Does::kWedges, Does::kIgnores, Does::kRecreates, Does::kErases, Does::kHandles},
                        "Set allowVolumeExpansion on the StorageClass first");
    } else {
      if (volume_["cannotExpand"]) volume_["cannotExpand"].Fail("'cannotExpand' goes only with 'grow: expands'");
      draft.policy["applied"] = Evidence(draft.does);
    }
    draft.policy.update(SizeKeys());
    draft.policy.update({{"claims", LookupOrNull("claims")}, {"class", volume_["class"].value()}});
    Finish(std::move(draft));
  }

  void Shrink() {
    Draft draft = BeginEdit("shrink", "shrink", "no-shrink", kChange);
    draft.policy.update(SizeKeys());
    draft.policy.update({{"applied", Evidence(draft.does)}, {"harm", "PVs cannot shrink. " + HarmOf(draft.does)}});
    Finish(std::move(draft));
  }

  void Reclass() {
    if (!volume_["class"]) {
      if (volume_["reclass"]) volume_["reclass"].Fail("'reclass' needs 'class'");
      return;
    }
    Draft draft = BeginEdit("reclass", "class", "frozen", kChange);
    draft.policy.update(
        {{"path", volume_["class"].value()}, {"as", "storage-class"}, {"applied", Evidence(draft.does)}});
    Finish(std::move(draft));
  }

  void ClaimSpec() {
    if (!volume_["claimSpec"]) return;
    Draft draft = BeginEdit("claimSpec", "", "frozen", kChange, "Keep it");
    constexpr std::string_view kSize = "resources.requests.storage";
    const std::string size = volume_["size"].String();
    if (size.ends_with(kSize)) {
      const std::string spec = size.substr(0, size.size() - kSize.size());
      draft.policy["path"] = Json::array({spec + "accessModes", spec + "selector"});
    } else if (!draft.outcome["path"]) {
      draft.outcome.Fail("'size' is not in a PVC's spec, so 'claimSpec' needs a 'path'");
    }
    draft.policy.update({{"id", Concat(pack_, "/claim-template")}, {"applied", EvidenceInClaims(draft.does)}});
    Finish(std::move(draft));
  }

  void Members(std::string_view key, std::string_view suffix, std::string_view keep) {
    if (!volume_[key]) return;
    Draft draft = BeginEdit(key, suffix, "members", kChange, keep);
    draft.policy["forbid"] = key;
    // If the entries' keys start the names of the PVCs, the entries are volumeClaimTemplates.
    const std::vector<std::string> claims = volume_["claims"].Strings();
    if (binder_.HasLookup("set") && !claims.empty() && claims.front().starts_with("{key}-"))
      draft.policy["applied"] = {{"lookup", "set"}, {"path", "spec.volumeClaimTemplates[*].metadata.name"}};
    Finish(std::move(draft));
  }

  void Delete() {
    if (!volume_["delete"]) return;
    Draft draft = Begin("delete", "", std::array{Does::kCascades, Does::kErases, Does::kHandles});
    const bool erases = draft.does == Does::kErases;
    draft.policy.update(
        {{"id", Concat(pack_, "/delete")},
         {"each", nullptr},
         {"rule", "delete-guard"},
         {"evenIfOrphaning", erases},
         {"unlessRetained", true},
         {"action", "warn"},
         {"category", kDataLoss},
         {"harm", erases ? "The operator deletes its PVCs too." : "It owns its PVCs, so they are deleted with it."},
         {"remedy", "Make sure of a backup first."}});
    Finish(std::move(draft));
  }

  void Drift() {
    if (!binder_.HasLookup("claims")) {
      if (volume_["drift"]) volume_["drift"].Fail("'drift' needs 'claims'");
      return;
    }
    Draft draft = Begin("drift", "drift", std::array{Does::kIgnores, Does::kHandles});
    draft.policy.update(
        {{"rule", "size-drift"},
         {"category", "ignored"},
         {"path", volume_["size"].value()},
         {"as", volume_["as"].value()},
         {"claims", "claims"},
         {"template", LookupOrNull("template")},
         {"harm", "A size edit has not reached the disks. The operator dropped it, or is stuck on it."},
         {"remedy", "Write the size that the PVCs have, or raise them on a StorageClass that can expand."}});
    Finish(std::move(draft));
  }

  // The first outcome is the default.
  static constexpr std::array kChange = {Does::kIgnores, Does::kWedges, Does::kRecreates, Does::kErases,
                                         Does::kHandles};

  Config volume_;
  std::string pack_;
  std::string name_;
  Uses unused_;
  Binder binder_;
  std::vector<Document> policies_;
};

Key KeyNamed(const Keys& keys, std::string_view name) { return *std::ranges::find(keys, name, &Key::name); }

}  // namespace

const Keys& VolumeKeys() {
  static const Keys kKeys = {
      {"name", "string", "The start of its policies' names. Other policies can use it as a scope.", true},
      {"each", "string", "A scope, or a path of entries that have one such disk each. The other paths start there."},
      {"size", "string", "The path of its size.", true},
      {"class", "string", "The path of its StorageClass."},
      KeyNamed(PlaceKeys(), "claims"),
      KeyNamed(PlaceKeys(), "statefulSet"),
      {"grow", "outcome",
       "What the operator does with a larger size: `expands` (the default) gives `NAME-cannot-expand`, and any other "
       "outcome `NAME-growth`."},
      {"cannotExpand", "outcome", "What the operator does if the StorageClass cannot expand; `wedges` by default."},
      {"shrink", "outcome", "What the operator does with a smaller size; `ignores` by default. Gives `NAME-shrink`."},
      {"reclass", "outcome",
       "What the operator does with another StorageClass; `ignores` by default. Gives `NAME-class`."},
      {"claimSpec", "outcome",
       "What the operator does with other `accessModes` or another `selector`, which stand beside the size as in a "
       "PVC's spec. Gives "
       "`PACK/claim-template`."},
      {"add", "outcome", "What the operator does with a new entry. Gives `NAME-added`."},
      {"remove", "outcome", "What the operator does when an entry is removed. Gives `NAME-removed`."},
      {"delete", "outcome",
       "What happens to the PVCs when the resource is deleted: `cascades` if it owns them, `erases` if the operator "
       "deletes "
       "them. Gives `PACK/delete`."},
      {"drift", "outcome", "`NAME-drift` lets `scan` compare the size with the PVCs. `handles` leaves it out."},
      {"wedged", "string", "How this operator gets stuck, as a sentence. It is the harm of each `wedges` outcome."},
      {"instead", "string", "How to move to other disks, in words that follow \"Keep 10Gi, or\"."},
      KeyNamed(PolicyKeys(), "source"),
      {"default", "any", "What an absent size means."},
      ValueTypeKey(),
      {"applied", "evidence[]",
       "Where the size and StorageClass in effect can be seen. By default that is the PVCs, and for `wedges` first the "
       "volumeClaimTemplate."},
      KeyNamed(PlaceKeys(), "where"),
      KeyNamed(PlaceKeys(), "lookups"),
      {"when", "condition[]", "This applies to each policy that judges an edit of the disk."},
      {"unless", "alternative[]", "This applies to each policy that judges an edit of the disk."},
      {"warnWhen", "alternative[]", "This applies to each policy that judges an edit of the disk."},
      {"action", "string", "This applies to each policy that judges an edit of the disk.", false, {"warn", "deny"}},
      KeyNamed(PolicyKeys(), "kinds"),
      KeyNamed(PolicyKeys(), "since"),
  };
  return kKeys;
}

const Keys& OutcomeKeys() {
  static const Keys kKeys = {
      {"does",
       "string",
       "`handles` is harmless, and gives no policy. `wedges` means that the operator gets stuck. `recreates` restarts "
       "all pods on the same PVCs, and `erases` "
       "deletes the PVCs. An outcome is this word alone, or a map whose other keys replace those of its policy.",
       false,
       {kDoesNames.begin(), kDoesNames.end()}},
  };
  return kKeys;
}

std::vector<Document> PoliciesOfVolume(const Config& volume, std::string_view pack, const Scope& scope,
                                       const PackNames& names) {
  return VolumePolicies(volume, pack, scope, names).All();
}

}  // namespace stateguard
