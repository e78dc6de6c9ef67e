#pragma once

#include <functional>
#include <string>
#include <vector>

#include "policies/document/field_path.h"
#include "policies/document/json.h"

namespace stateguard {

// One field's value before and after an edit. A Pair points into the two objects, which must outlive it.
struct Pair {
  FieldPath path{};
  const Json* old_value = &Null();
  const Json* new_value = &Null();
  // These give the key of the innermost entry around the field, and the sides on which that entry exists.
  std::string key{};
  bool in_old = true;
  bool in_new = true;
  // These give that entry's position in its list on each side.
  size_t old_index = 0;
  size_t new_index = 0;
  // This is true if an earlier entry has the same key.
  bool repeated = false;

  [[nodiscard]] bool OnBothSides() const { return in_old && in_new; }
  [[nodiscard]] Pair Child(const FieldPath::Step& step) const;
  [[nodiscard]] Pair Field(std::string_view name) const { return Child({.name = std::string(name)}); }
};

// Returns the fields beneath `from` that `pattern` matches on either side, in the order of the new object and then of
// the old. Entries are paired by key, in linear time.
std::vector<Pair> Expand(const Pair& from, const FieldPath& pattern);

// Works like Expand, but returns only the fields that differ, in entries that exist on both sides.
std::vector<Pair> Changes(const Pair& from, const FieldPath& pattern);

// Reports whether the two scalars of a pair mean the same.
using LeafEquality = std::function<bool(const Pair&)>;

// Returns the deepest fields beneath `pair` that differ. Empty lists and maps count as absent. Lists are paired by
// `name` if their entries have one, and else by position if they are equally long. Other lists differ as a whole.
std::vector<Pair> DifferingLeaves(const Pair& pair, const LeafEquality& equal);

}  // namespace stateguard
