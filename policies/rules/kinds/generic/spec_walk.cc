#include "policies/rules/kinds/generic/spec_walk.h"

#include "policies/rules/value_type.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::vector<std::string> WordsOfKey(std::string_view key) {
  std::string text;
  for (size_t i = 0; i < key.size(); ++i) {
    if (i > 0 && key[i] >= 'A' && key[i] <= 'Z' && key[i - 1] >= 'a') text += '-';
    text += key[i];
  }
  return Split(FoldToDns(text), '-');
}

// Entries are paired by the first name-like key that all of them have, or else by position if the length is unchanged.
std::vector<Pair> PairEntries(const Pair& list) {
  const auto& before = Items(*list.old_value);
  const auto& after = Items(*list.new_value);
  for (const char* key : {"name", "metadata.name", "id", "component", "type", "mountPath"}) {
    const auto keyed = [&](const Json& entry) { return !KeyOf(entry, key).empty(); };
    if (std::ranges::all_of(before, keyed) && std::ranges::all_of(after, keyed))
      return Expand(list, FieldPath::Parse(Concat("[", key, "]")));
  }
  constexpr size_t kMaxNameless = 16;
  const bool can_pair = before.size() == after.size() || before.empty() || after.empty();
  if (!can_pair || std::max(before.size(), after.size()) > kMaxNameless) return {};
  std::vector<Pair> entries = Expand(list, FieldPath::Parse("[*]"));
  // An entry that appears anywhere in the old list has only moved.
  std::erase_if(entries, [&](const Pair& entry) {
    return std::ranges::any_of(
        before, [&](const Json& old) { return MeansTheSame({.old_value = &old, .new_value = entry.new_value}); });
  });
  return entries;
}

// Returns the ways in which a key may appear in a name. For example, dataNodes may be "datanodes", "datanode" or
// "data".
std::vector<std::string> SpellingsOf(const FieldPath::Step& step) {
  if (step.kind == FieldPath::Step::Kind::kSelect) return {FoldToDns(step.value)};
  const std::vector<std::string> words = WordsOfKey(step.name);
  if (words.empty()) return {};
  const std::string whole = Join(words, "");
  return {Join(words, "-"), whole, whole.substr(0, whole.size() - (whole.ends_with('s') ? 1 : 0)), words.front()};
}

bool HasInName(const Json& object, std::string_view resource, std::string_view word) {
  const std::string own = Concat("-", resource, "-");
  std::string name = Concat("-", NameOf(object), "-");
  if (const size_t at = name.find(own); at != std::string::npos) name.replace(at, own.size(), "-");
  return MentionsAny(name, {Concat("-", word, "-")});
}

}  // namespace

bool MeansTheSame(const Pair& pair) {
  const auto equal = [](const Pair& leaf) { return Equal(ValueType::kQuantity, *leaf.old_value, *leaf.new_value); };
  return DifferingLeaves(pair, equal).empty();
}

bool MentionsAny(std::string_view name, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

std::string LastField(const FieldPath& path) {
  const auto& steps = path.steps();
  const auto last = std::find_if(steps.rbegin(), steps.rend(), [](const FieldPath::Step& step) {
    return step.kind == FieldPath::Step::Kind::kField;
  });
  return last == steps.rend() ? "" : Lower(last->name);
}

std::vector<std::string> WordsOfFields(const FieldPath& path) {
  std::vector<std::string> words;
  for (const FieldPath::Step& step : path.steps()) {
    if (step.kind == FieldPath::Step::Kind::kField) std::ranges::move(WordsOfKey(step.name), std::back_inserter(words));
  }
  return words;
}

std::vector<Pair> ChildrenOf(const Pair& pair) {
  if (pair.old_value->is_array() || pair.new_value->is_array()) return PairEntries(pair);
  std::vector<Pair> members;
  for (const auto& [name, value] : Members(*pair.old_value)) members.push_back(pair.Field(name));
  for (const auto& [name, value] : Members(*pair.new_value)) {
    if (!Members(*pair.old_value).contains(name)) members.push_back(pair.Field(name));
  }
  return members;
}

void WalkChanges(const Pair& pair, const std::function<bool(const Pair&)>& visit) {
  const bool are_empty = IsEmpty(*pair.old_value) && IsEmpty(*pair.new_value);
  if (are_empty || Same(*pair.old_value, *pair.new_value) || !visit(pair)) return;
  for (const Pair& child : ChildrenOf(pair)) WalkChanges(child, visit);
}

bool IsNamedAfter(const FieldPath::Step& step, std::string_view resource, const Json& object) {
  return std::ranges::any_of(SpellingsOf(step),
                             [&](const std::string& spelling) { return HasInName(object, resource, spelling); });
}

std::vector<const Json*> NamedAfter(const FieldPath& path, std::string_view resource,
                                    std::vector<const Json*> objects) {
  for (const FieldPath::Step& step : path.steps()) {
    for (const std::string& spelling : SpellingsOf(step)) {
      std::vector<const Json*> named;
      std::ranges::copy_if(objects, std::back_inserter(named),
                           [&](const Json* object) { return HasInName(*object, resource, spelling); });
      if (named.empty()) continue;
      objects = std::move(named);
      break;
    }
  }
  return objects;
}

}  // namespace stateguard
