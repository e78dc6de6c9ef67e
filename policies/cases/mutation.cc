#include "policies/cases/mutation.h"

#include "policies/cases/case_runner.h"
#include "policies/load/volume.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using Step = FieldPath::Step;

// These keys are not clauses. They only word a finding, say where a policy belongs, or name the outcome of a map.
constexpr std::array kNoClause = {"id",     "rule",       "harm",   "remedy",     "remedies", "change",
                                  "source", "since",      "wedged", "kinds",      "name",     "instead",
                                  "does",   "operations", "seen",   "afterwards", "category", "action"};
constexpr std::array kConditionLists = {"when", "unless", "warnWhen", "where", "having", "releasedWhen"};
// Each item of these lists is a clause, while a list such as `oneOf` is a single clause.
constexpr std::array kOtherLists = {"path", "applied", "forbid", "except", "claims"};

// Collects the paths of a pack's clauses.
class Clauses {
 public:
  explicit Clauses(const Json& pack) : pack_(&pack) {
    const FieldPath root;
    for (const FieldPath& step : ItemsAt(root.Field("effective"))) places_.push_back(step);
    for (const FieldPath& condition : MembersAt(root.Field("conditions"))) AddConditions(condition);
    AddLookups(root.Field("lookups"));
    for (const FieldPath& scope : MembersAt(root.Field("scopes"))) {
      const std::vector<FieldPath> items = ItemsAt(scope);
      for (const FieldPath& place : items) {
        if (items.size() > 1) places_.push_back(place);
        AddKeys(place);
      }
    }
    AddKeys(root.Field("restartHold"));
    for (const char* list : {"volumes", "engine", "quorum", "busy", "policies"}) {
      for (const FieldPath& item : ItemsAt(root.Field(list))) AddKeys(item);
    }
  }

  [[nodiscard]] const std::vector<FieldPath>& places() const { return places_; }

 private:
  // A single value counts as a list of one.
  [[nodiscard]] std::vector<FieldPath> ItemsAt(const FieldPath& path) const {
    const Json& value = path.Get(*pack_);
    if (!value.is_array()) return value.is_null() ? std::vector<FieldPath>() : std::vector{path};
    std::vector<FieldPath> items;
    items.reserve(value.size());
    for (size_t i = 0; i < value.size(); ++i) items.push_back(path.Then({.kind = Step::Kind::kIndex, .index = i}));
    return items;
  }

  [[nodiscard]] std::vector<FieldPath> MembersAt(const FieldPath& path) const {
    std::vector<FieldPath> members;
    for (const auto& [name, value] : Members(path.Get(*pack_))) members.push_back(path.Field(name));
    return members;
  }

  void AddItemsOfMany(const FieldPath& list) {
    if (const auto items = ItemsAt(list); items.size() > 1) places_.insert(places_.end(), items.begin(), items.end());
  }

  void AddConditions(const FieldPath& path) {
    AddItemsOfMany(path);
    for (const FieldPath& item : ItemsAt(path)) {
      if (item.Get(*pack_).is_array()) {
        AddConditions(item);
      } else {
        AddItemsOfMany(item.Field("path"));
        for (const char* inner : {"anyOf", "allOf"}) AddConditions(item.Field(inner));
        if (!item.Field("where").Get(*pack_).is_null()) places_.push_back(item.Field("where"));
        AddConditions(item.Field("where"));
      }
    }
  }

  void AddLookups(const FieldPath& lookups) {
    for (const FieldPath& lookup : MembersAt(lookups)) {
      AddItemsOfMany(lookup.Field("name"));
      for (const FieldPath& key : MembersAt(lookup)) {
        if (Contains(std::array{"labels", "of", "namespace"}, key.steps().back().name)) places_.push_back(key);
      }
    }
  }

  void AddKeys(const FieldPath& map) {
    for (const FieldPath& key : MembersAt(map)) {
      const std::string& name = key.steps().back().name;
      if (Contains(kNoClause, name)) continue;
      if (name == "lookups") {
        AddLookups(key);
      } else if (Contains(kOutcomeKeys, name)) {
        AddKeys(key);
      } else {
        places_.push_back(key);
        if (Contains(kConditionLists, name)) AddConditions(key);
        if (Contains(kOtherLists, name)) AddItemsOfMany(key);
      }
    }
  }

  const Json* pack_;
  std::vector<FieldPath> places_;
};

Document Without(Document document, const FieldPath& place) {
  Json* value = &document.value;
  Lines* lines = &document.lines;
  for (const Step& step : place.steps()) {
    const bool is_item = step.kind == Step::Kind::kIndex;
    const auto child = is_item ? lines->children.begin() + static_cast<ptrdiff_t>(step.index)
                               : std::ranges::find(lines->children, step.name, &Lines::key);
    if (&step != &place.steps().back()) {
      value = is_item ? &(*value)[step.index] : &(*value)[step.name];
      lines = &*child;
      continue;
    }
    lines->children.erase(child);
    if (is_item) {
      value->erase(step.index);
    } else {
      value->erase(step.name);
    }
  }
  return document;
}

// The name has the policy's id in place of its position.
std::string NameOfClause(const Json& pack, const FieldPath& place) {
  const size_t depth = place.steps().size();
  const auto id = depth > 2 ? Text(At(place.Slice(0, 2).Get(pack), "id")) : "";
  return id.empty() ? place.ToString() : Concat(id, ": ", place.Slice(2, depth).ToString());
}

void TryFirst(std::string_view policy, std::vector<const Case*>& cases) {
  std::stable_partition(cases.begin(), cases.end(), [&](const Case* test) { return test->policy == policy; });
}

// Returns the pack and every pack that is connected to it by `extends`.
std::vector<Document> FamilyOf(const Document& pack, const std::vector<Document>& all) {
  std::vector<Document> family = {pack};
  for (size_t i = 0; i < family.size(); ++i) {
    for (const Document& other : all) {
      const bool is_kin = Text(At(other.value, "extends")) == NameOf(family[i].value) ||
                          Text(At(family[i].value, "extends")) == NameOf(other.value);
      const auto is_it = [&](const Document& known) { return NameOf(known.value) == NameOf(other.value); };
      if (is_kin && std::ranges::none_of(family, is_it)) family.push_back(other);
    }
  }
  return family;
}

// Reports whether a pack without the clause fails to load, loses a policy, or fails a case. The cases of the policy
// that failed move to the front of `cases`, since the next clause most often belongs to the same policy.
bool IsNeeded(const Document& pack, const FieldPath& place, std::vector<Document> family, Packs packs,
              std::vector<const Case*>& cases) {
  *std::ranges::find(family, NameOf(pack.value), [](const Document& each) { return NameOf(each.value); }) =
      Without(pack, place);
  for (const Document& member : family) {
    if (IsAbstract(member)) continue;
    auto& slot = *std::ranges::find(packs, NameOf(member.value), &Pack::name);
    const size_t policies = slot->policies.size();
    try {
      slot = std::make_shared<const Pack>(LoadPack(WrittenOut(member, family)));
    } catch (const InputError&) {
      return true;
    }
    if (slot->policies.size() != policies) return true;
  }
  CaseRunner runner(std::move(packs));
  const auto failed =
      std::ranges::find_if(cases, [&](const Case* test) { return runner.FailureOf(*test).has_value(); });
  if (failed == cases.end()) return false;
  TryFirst((*failed)->policy, cases);
  return true;
}

}  // namespace

MutationReport MutatePacks(const PackFiles& files) {
  const Packs packs = LoadPacks(files.packs);
  const std::vector<Case> all_cases = LoadAllCases(files, packs);
  MutationReport report;
  for (const Document& pack : files.packs) {
    std::vector<const Case*> cases;
    cases.reserve(all_cases.size());
    for (const Case& test : all_cases) cases.push_back(&test);
    std::stable_partition(cases.begin(), cases.end(), [prefix = Concat(NameOf(pack.value), "/")](const Case* test) {
      return test->policy.starts_with(prefix);
    });
    const Clauses clauses(pack.value);
    const std::vector<Document> family = FamilyOf(pack, files.packs);
    for (const FieldPath& place : clauses.places()) {
      ++report.clauses;
      if (place.steps().size() > 2) TryFirst(Text(At(place.Slice(0, 2).Get(pack.value), "id")), cases);
      if (!IsNeeded(pack, place, family, packs, cases))
        report.untested.push_back(
            Concat(pack.file, ":", std::to_string(pack.LineOf(place)), ": ", NameOfClause(pack.value, place)));
    }
  }
  return report;
}

}  // namespace stateguard
