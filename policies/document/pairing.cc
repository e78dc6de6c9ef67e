#include "policies/document/pairing.h"

#include <span>
#include <unordered_map>

namespace stateguard {
namespace {

using Step = FieldPath::Step;
using Kind = Step::Kind;

Pair Entry(const Pair& list, const Step& step, std::string key, const Json& old_value, const Json& new_value) {
  return {.path = list.path.Then(step),
          .old_value = &old_value,
          .new_value = &new_value,
          .key = std::move(key),
          .in_old = !old_value.is_null(),
          .in_new = !new_value.is_null()};
}

std::vector<Pair> PairMembers(const Pair& map) {
  std::vector<Pair> entries;
  for (const auto& [name, value] : Members(*map.new_value)) {
    if (!value.is_null()) entries.push_back(Entry(map, {.name = name}, name, At(*map.old_value, name), value));
  }
  for (const auto& [name, value] : Members(*map.old_value)) {
    if (At(*map.new_value, name).is_null()) entries.push_back(Entry(map, {.name = name}, name, value, Null()));
  }
  return entries;
}

std::vector<Pair> PairByPosition(const Pair& list) {
  std::vector<Pair> entries;
  for (size_t i = 0; i < std::max(Items(*list.old_value).size(), Items(*list.new_value).size()); ++i) {
    const Step step{.kind = Kind::kIndex, .index = i};
    entries.push_back(
        Entry(list, step, std::to_string(i), Follow(*list.old_value, step), Follow(*list.new_value, step)));
    entries.back().old_index = entries.back().new_index = i;
  }
  return entries;
}

// Entries that share a key are paired in their order, and all but the first get a path by position.
std::vector<Pair> PairByKey(const Pair& list, const std::string& key_name) {
  struct Holders {
    std::vector<size_t> old_indexes;
    size_t taken = 0;
  };
  const auto& old_items = Items(*list.old_value);
  const auto& new_items = Items(*list.new_value);
  std::unordered_map<std::string, Holders> by_key;
  for (size_t i = 0; i < old_items.size(); ++i) by_key[KeyOf(old_items[i], key_name)].old_indexes.push_back(i);

  std::vector<Pair> entries;
  std::vector<bool> paired(old_items.size());
  const auto add = [&](const Json& item, size_t index, bool in_new) {
    const std::string key = KeyOf(item, key_name);
    Holders& holders = by_key[key];
    const size_t turn = holders.taken++;
    const bool in_old = turn < holders.old_indexes.size();
    const size_t old_index = in_old ? holders.old_indexes[turn] : 0;
    if (in_old) paired[old_index] = true;
    const Step step = turn > 0 ? Step{.kind = Kind::kIndex, .index = index}
                               : Step{.kind = Kind::kSelect, .name = key_name, .value = key};
    Pair& entry =
        entries.emplace_back(Entry(list, step, key, in_old ? old_items[old_index] : Null(), in_new ? item : Null()));
    entry.old_index = old_index;
    entry.new_index = index;
    entry.repeated = turn > 0;
  };
  for (size_t i = 0; i < new_items.size(); ++i) add(new_items[i], i, true);
  for (size_t i = 0; i < old_items.size(); ++i) {
    if (!paired[i]) add(old_items[i], i, false);
  }
  return entries;
}

std::vector<Pair> Entries(const Pair& collection, const Step& step) {
  if (step.kind == Kind::kEachKeyed) return PairByKey(collection, step.name);
  return step.kind == Kind::kEachMember ? PairMembers(collection) : PairByPosition(collection);
}

bool AllNamed(const Json& list) {
  return std::ranges::all_of(Items(list), [](const Json& item) { return At(item, "name").is_string(); });
}

void ExpandInto(Pair pair, std::span<const Step> steps, std::vector<Pair>& places);

// Unlike the other steps, ** matches only where one side has a value. Otherwise it would match everywhere.
void ExpandAtAnyDepth(const Pair& pair, std::span<const Step> rest, std::vector<Pair>& places) {
  std::vector<Pair> here;
  ExpandInto(pair, rest, here);
  for (Pair& place : here) {
    if (!place.old_value->is_null() || !place.new_value->is_null()) places.push_back(std::move(place));
  }
  for (const Pair& member : PairMembers(pair)) ExpandAtAnyDepth(pair.Field(member.key), rest, places);
  const bool named = AllNamed(*pair.old_value) && AllNamed(*pair.new_value);
  for (const Pair& entry : named ? PairByKey(pair, "name") : PairByPosition(pair))
    ExpandAtAnyDepth(entry, rest, places);
}

void ExpandInto(Pair pair, std::span<const Step> steps, std::vector<Pair>& places) {
  for (; !steps.empty() && !steps.front().IsWildcard(); steps = steps.subspan(1)) pair = pair.Child(steps.front());
  if (steps.empty()) {
    places.push_back(std::move(pair));
  } else if (steps.front().kind == Kind::kAnyDepth) {
    ExpandAtAnyDepth(pair, steps.subspan(1), places);
  } else {
    for (Pair& entry : Entries(pair, steps.front())) ExpandInto(std::move(entry), steps.subspan(1), places);
  }
}

void CollectLeaves(const Pair& pair, const LeafEquality& equal, std::vector<Pair>& leaves) {
  const Json& before = *pair.old_value;
  const Json& after = *pair.new_value;
  if (Same(before, after) || (IsEmpty(before) && IsEmpty(after))) return;
  std::vector<Pair> children;
  if ((before.is_object() || before.is_null()) && (after.is_object() || after.is_null())) {
    children = PairMembers(pair);
  } else if (before.is_array() && after.is_array() && AllNamed(before) && AllNamed(after)) {
    children = PairByKey(pair, "name");
  } else if (before.is_array() && after.is_array() && before.size() == after.size() && before[0].is_object()) {
    children = PairByPosition(pair);
  } else if (!equal(pair)) {
    leaves.push_back(pair);
  }
  for (const Pair& child : children) {
    const bool whole_entry = before.is_array() && !child.OnBothSides();
    if (whole_entry) {
      leaves.push_back(child);
    } else {
      CollectLeaves(child, equal, leaves);
    }
  }
}

}  // namespace

Pair Pair::Child(const Step& step) const {
  return {.path = path.Then(step),
          .old_value = &Follow(*old_value, step),
          .new_value = &Follow(*new_value, step),
          .key = key,
          .in_old = in_old,
          .in_new = in_new,
          .old_index = old_index,
          .new_index = new_index,
          .repeated = repeated};
}

std::vector<Pair> Expand(const Pair& from, const FieldPath& pattern) {
  std::vector<Pair> places;
  ExpandInto(from, pattern.steps(), places);
  return places;
}

std::vector<Pair> Changes(const Pair& from, const FieldPath& pattern) {
  // Most fields do not change, and finding that out needs no allocation.
  const Json* before = from.old_value;
  const Json* after = from.new_value;
  for (const Step& step : pattern.steps()) {
    if (step.IsWildcard()) break;
    before = &Follow(*before, step);
    after = &Follow(*after, step);
  }
  if (!from.OnBothSides() || Same(*before, *after)) return {};
  std::vector<Pair> places = Expand(from, pattern);
  std::erase_if(places, [](const Pair& pair) { return !pair.OnBothSides() || Same(*pair.old_value, *pair.new_value); });
  return places;
}

std::vector<Pair> DifferingLeaves(const Pair& pair, const LeafEquality& equal) {
  std::vector<Pair> leaves;
  CollectLeaves(pair, equal, leaves);
  return leaves;
}

}  // namespace stateguard
