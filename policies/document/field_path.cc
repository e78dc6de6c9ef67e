#include "policies/document/field_path.h"

#include <span>

#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

using Step = FieldPath::Step;
using Kind = Step::Kind;

constexpr std::string_view kReserved = ".[]\"*$= ";

bool IsPlain(std::string_view name) { return !name.empty() && name.find_first_of(kReserved) == std::string_view::npos; }

bool IsDottedKey(std::string_view key) {
  const auto parts = Split(key, '.');
  return !key.empty() && Join(parts, ".") == key && std::ranges::all_of(parts, IsPlain);
}

[[noreturn]] void RejectPath(std::string_view text, std::string_view cause) {
  throw InputError(Concat("'", text, "' is not a path: ", cause));
}

Step TakeBracket(std::string_view& rest, std::string_view text) {
  const bool quoted = rest.starts_with("[\"");
  const size_t width = quoted ? 2 : 1;
  const size_t end = rest.find(quoted ? "\"]" : "]", width);
  if (end == std::string_view::npos) RejectPath(text, "a bracket is not closed");
  const std::string inside(rest.substr(width, end - width));
  rest.remove_prefix(end + width);
  if (quoted) return {.name = inside};
  if (inside == "*") return {.kind = Kind::kEachItem};
  if (const auto index = ParseInteger(inside); index && *index >= 0) {
    return {.kind = Kind::kIndex, .index = static_cast<size_t>(*index)};
  }
  const size_t equals = inside.find('=');
  const std::string key = inside.substr(0, equals);
  if (!IsDottedKey(key)) RejectPath(text, R"(brackets hold a key, key=value, a position, * or a "quoted name")");
  if (equals == std::string::npos) return {.kind = Kind::kEachKeyed, .name = key};
  return {.kind = Kind::kSelect, .name = key, .value = inside.substr(equals + 1)};
}

Step TakeName(std::string_view& rest, std::string_view text) {
  const auto name = rest.substr(0, rest.find_first_of(".["));
  rest.remove_prefix(name.size());
  if (name == "*") return {.kind = Kind::kEachMember};
  if (name == "**") return {.kind = Kind::kAnyDepth};
  if (!IsPlain(name)) RejectPath(text, R"(a name is empty or needs quotes, as in labels["a.b/c"])");
  return {.name = std::string(name)};
}

void CollectMatches(const Json& value, std::span<const Step> steps, std::vector<const Json*>& found) {
  if (value.is_null()) return;
  if (steps.empty()) {
    found.push_back(&value);
    return;
  }
  const Step& step = steps.front();
  if (!step.IsWildcard()) {
    CollectMatches(Follow(value, step), steps.subspan(1), found);
    return;
  }
  const bool deep = step.kind == Kind::kAnyDepth;
  if (deep) CollectMatches(value, steps.subspan(1), found);
  const bool fits = step.kind == Kind::kEachMember ? value.is_object() : value.is_array();
  if (!(deep ? value.is_structured() : fits)) return;
  for (const Json& child : value) CollectMatches(child, deep ? steps : steps.subspan(1), found);
}

bool StepsCover(std::span<const Step> pattern, std::span<const Step> place) {
  if (pattern.empty()) return true;
  const Step& wanted = pattern.front();
  if (wanted.kind == Kind::kAnyDepth)
    return StepsCover(pattern.subspan(1), place) || (!place.empty() && StepsCover(pattern, place.subspan(1)));
  if (place.empty()) return false;
  const bool in_map = place.front().kind == Kind::kField || place.front().kind == Kind::kEachMember;
  const bool fits = wanted.IsWildcard() ? (wanted.kind == Kind::kEachMember) == in_map : wanted == place.front();
  return fits && StepsCover(pattern.subspan(1), place.subspan(1));
}

// Returns the child that `step` names, and creates it if it is missing. Returns null if `parent` has another type.
Json* MakeChild(Json& parent, const Step& step) {
  if (step.kind == Kind::kField) return parent.is_null() || parent.is_object() ? &parent[step.name] : nullptr;
  if (!parent.is_null() && !parent.is_array()) return nullptr;
  if (step.kind == Kind::kIndex) return step.index < parent.size() ? &parent[step.index] : nullptr;
  if (step.kind != Kind::kSelect) return nullptr;
  for (Json& entry : parent) {
    if (KeyOf(entry, step.name) == step.value) return &entry;
  }
  Json entry;
  FieldPath::Parse(step.name).Set(entry, step.value);
  parent.push_back(std::move(entry));
  return &parent.back();
}

}  // namespace

constinit const std::vector<Step> FieldPath::kNoSteps;

FieldPath FieldPath::Parse(std::string_view text) {
  std::vector<Step> steps;
  const bool rooted = text.starts_with("$.");
  std::string_view rest = text.substr(rooted ? 2 : 0);
  if (rest.empty()) RejectPath(text, "it is empty");
  while (!rest.empty()) {
    if (steps.size() == kMaxDepth) RejectPath(OneLine(text, 80), "it is deeper than any object");
    if (rest.starts_with('[')) {
      steps.push_back(TakeBracket(rest, text));
      continue;
    }
    if (!steps.empty()) {
      if (!rest.starts_with('.')) RejectPath(text, "a dot is missing after a bracket");
      rest.remove_prefix(1);
    }
    steps.push_back(TakeName(rest, text));
  }
  steps.shrink_to_fit();
  return {std::move(steps), rooted};
}

std::string FieldPath::ToString() const {
  std::string text;
  for (const Step& step : steps()) {
    const std::string_view dot = text.empty() ? "" : ".";
    switch (step.kind) {
      case Kind::kField: text += IsPlain(step.name) ? Concat(dot, step.name) : Concat("[\"", step.name, "\"]"); break;
      case Kind::kIndex: text += Concat("[", std::to_string(step.index), "]"); break;
      case Kind::kSelect: text += Concat("[", step.name, "=", step.value, "]"); break;
      case Kind::kEachKeyed: text += Concat("[", step.name, "]"); break;
      case Kind::kEachItem: text += "[*]"; break;
      case Kind::kEachMember: text += Concat(dot, "*"); break;
      case Kind::kAnyDepth: text += Concat(dot, "**"); break;
    }
  }
  return rooted_ ? "$." + text : text;
}

bool FieldPath::HasWildcard() const { return std::ranges::any_of(steps(), &Step::IsWildcard); }

FieldPath FieldPath::Then(std::span<const Step> more) const {
  std::vector<Step> all;
  all.reserve(steps().size() + more.size());
  all.assign(steps().begin(), steps().end());
  all.insert(all.end(), more.begin(), more.end());
  return {std::move(all), rooted_};
}

FieldPath FieldPath::Then(const Step& step) const { return Then(std::span(&step, 1)); }

FieldPath FieldPath::Field(std::string_view name) const { return Then(Step{.name = std::string(name)}); }

FieldPath FieldPath::Slice(size_t begin, size_t end) const {
  return FieldPath().Then(std::span(steps()).subspan(begin, end - begin));
}

FieldPath FieldPath::WithKey(std::string_view key) const {
  std::vector<Step> keyed = steps();
  for (Step& step : keyed) {
    if (step.value == "{key}") step.value = key;
  }
  return {std::move(keyed), rooted_};
}

const Json& FieldPath::Get(const Json& root) const {
  const Json* value = &root;
  for (const Step& step : steps()) {
    if (step.IsWildcard()) {
      const std::vector<const Json*> all = GetAll(root);
      return all.empty() ? Null() : *all.front();
    }
    value = &Follow(*value, step);
  }
  return *value;
}

std::vector<const Json*> FieldPath::GetAll(const Json& root) const {
  std::vector<const Json*> found;
  CollectMatches(root, steps(), found);
  return found;
}

bool FieldPath::Set(Json& root, Json value) const {
  if (value.is_null() && Get(root).is_null()) return true;
  Json* parent = nullptr;
  Json* place = &root;
  for (const Step& step : steps()) {
    parent = place;
    place = MakeChild(*parent, step);
    if (place == nullptr) return false;
  }
  if (!value.is_null() || parent == nullptr) {
    *place = std::move(value);
  } else if (parent->is_object()) {
    parent->erase(steps().back().name);
  } else {
    parent->erase(static_cast<size_t>(place - Items(*parent).data()));
  }
  return true;
}

bool FieldPath::Covers(const FieldPath& place) const { return StepsCover(steps(), place.steps()); }

const Json& Follow(const Json& value, const Step& step) {
  if (step.kind == Kind::kField) return At(value, step.name);
  const auto& items = Items(value);
  if (step.kind == Kind::kIndex) return step.index < items.size() ? items[step.index] : Null();
  if (step.kind != Kind::kSelect) return Null();
  const auto found =
      std::ranges::find_if(items, [&](const Json& item) { return KeyOf(item, step.name) == step.value; });
  return found == items.end() ? Null() : *found;
}

std::string KeyOf(const Json& entry, std::string_view dotted_key) {
  const size_t dot = dotted_key.find('.');
  if (dot == std::string_view::npos) return ScalarText(At(entry, dotted_key));
  return KeyOf(At(entry, dotted_key.substr(0, dot)), dotted_key.substr(dot + 1));
}

}  // namespace stateguard
