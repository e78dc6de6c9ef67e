#include "policies/load/effective.h"

#include <set>

#include "policies/values/text.h"

namespace stateguard {
namespace {

// Copies from `source` whatever `value` lacks, and descends into maps.
void FillFrom(Json& value, const Json& source, const std::vector<std::string>& atomic) {
  if (value.is_null() || (value.is_array() && value.empty())) {
    if (!source.is_null()) value = source;
    return;
  }
  if (!value.is_object()) return;
  for (const auto& [name, member] : Members(source)) {
    if (At(value, name).is_null() || !Contains(atomic, name)) FillFrom(value[name], member, atomic);
  }
}

void CollectInnermostFirst(const Json& value, const std::set<const Json*>& wanted, std::vector<const Json*>& found) {
  if (value.is_structured()) {
    for (const Json& child : value) CollectInnermostFirst(child, wanted, found);
  }
  if (wanted.contains(&value)) found.push_back(&value);
}

// Under **, one match can lie inside another, and writing to the outer one first would free the inner one.
std::vector<const Json*> InnermostFirst(const FieldPath& pattern, const Json& object) {
  std::vector<const Json*> matches = pattern.GetAll(object);
  if (!Contains(pattern.steps(), FieldPath::Step{.kind = FieldPath::Step::Kind::kAnyDepth})) return matches;
  const std::set<const Json*> wanted(matches.begin(), matches.end());
  matches.clear();
  CollectInnermostFirst(object, wanted, matches);
  return matches;
}

}  // namespace

const Keys& EffectiveKeys() {
  static const Keys kKeys = {
      {"path", "string",
       "The field. The step applies wherever its parent exists, and other paths start at that parent. A name that "
       "starts with `_` is the pack's own, to keep a value from later steps.",
       true},
      {"when", "condition[]", "Apply the step only where these hold."},
      {"synonyms", "{any}", "Spellings, and what each means. `null` stands for absent."},
      {"overriddenBy", "string", "A path whose value wins, if it has one."},
      {"from", "string", "A path from which it inherits whatever it lacks, leaf by leaf."},
      {"atomic", "string[]", "Maps that are inherited whole or not at all."},
      {"default", "any",
       "What an absent field or empty list means. A map fills in leaf by leaf, and text may have placeholders."},
      {"atLeast", "operand[]", "The value is raised to the largest of these numbers."},
  };
  return kKeys;
}

EffectiveStep::EffectiveStep(const Config& config, Binder& binder) {
  config.Expect(EffectiveKeys());
  const FieldPath path = binder.Path(config["path"]);
  const auto& steps = path.steps();
  const size_t own_steps = steps.back().kind == FieldPath::Step::Kind::kSelect && steps.size() > 1 ? 2 : 1;
  parent_ = path.Slice(0, steps.size() - own_steps);
  field_ = path.Slice(steps.size() - own_steps, steps.size());
  if (field_.HasWildcard()) config["path"].Fail("the path of an effective value must end in a field");

  Binder inner = binder.At({parent_});
  when_ = LoadConditions(config["when"], inner);
  for (const auto& [spelling, meaning] : config["synonyms"].Map()) synonyms_.emplace_back(spelling, meaning.value());
  if (config["overriddenBy"]) overridden_by_ = inner.Path(config["overriddenBy"]);
  if (config["from"]) from_ = inner.Path(config["from"]);
  atomic_ = config["atomic"].Strings();
  default_ = config["default"].value();
  if (Contains(Text(default_), '{')) default_text_.emplace(config["default"], inner);
  for (const Config& item : config["atLeast"].List()) at_least_.emplace_back(item, inner);
}

Json EffectiveStep::Resolve(Json value, const Context& parent) const {
  for (const auto& [spelling, meaning] : synonyms_) {
    if (value.is_primitive() && !value.is_null() && ScalarText(value) == spelling) value = meaning;
  }
  if (overridden_by_) {
    if (const Json& winner = parent.Get(*overridden_by_, Side::kNew); !IsEmpty(winner)) value = winner;
  }
  if (from_) FillFrom(value, parent.Get(*from_, Side::kNew), atomic_);
  FillFrom(value, default_text_ ? Json(default_text_->Render(parent, {})) : default_, {});
  for (const Operand& operand : at_least_) {
    Json floor = operand.Largest(parent, Side::kNew);
    if (Integer(floor) > Integer(value)) value = std::move(floor);
  }
  return value;
}

template <typename Visit>
bool EffectiveStep::AnyResolved(const Json& object, const Edit& edit, Visit visit) const {
  NoCluster no_cluster;
  const Pair root{.old_value = &object, .new_value = &object};
  return std::ranges::any_of(InnermostFirst(parent_, object), [&](const Json* parent) {
    const Pair entry{.old_value = parent, .new_value = parent};
    const Context context{.edit = &edit, .cluster = &no_cluster, .root = &root, .entry = &entry};
    return AllHold(when_, context) && visit(*parent, Resolve(field_.Get(*parent), context));
  });
}

bool EffectiveStep::Changes(const Json& object, const Edit& edit) const {
  // Most steps are a plain default, which the API server has filled in.
  if (synonyms_.empty() && !overridden_by_ && !from_ && at_least_.empty()) {
    const auto is_filled = [&](const Json* parent) {
      const Json& value = field_.Get(*parent);
      return !value.is_null() && (value.is_primitive() || Same(value, default_));
    };
    if (parent_.HasWildcard() ? std::ranges::all_of(parent_.GetAll(object), is_filled)
                              : is_filled(&parent_.Get(object)))
      return false;
  }
  return AnyResolved(object, edit, [&](const Json& parent, const Json& value) { return value != field_.Get(parent); });
}

void EffectiveStep::Apply(Json& object, const Edit& edit) const {
  AnyResolved(object, edit, [&](const Json& parent, Json value) {
    // The parent is a part of `object`, and finding it again by its path would be quadratic.
    field_.Set(const_cast<Json&>(parent), std::move(value));
    return false;
  });
}

std::optional<Json> Effective(const std::vector<EffectiveStep>& steps, const Json& object, const Edit& edit) {
  if (object.is_null()) return std::nullopt;
  auto step = std::ranges::find_if(steps, [&](const EffectiveStep& each) { return each.Changes(object, edit); });
  if (step == steps.end()) return std::nullopt;
  Json copy = object;
  for (; step != steps.end(); ++step) step->Apply(copy, edit);
  return copy;
}

}  // namespace stateguard
