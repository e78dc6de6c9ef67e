#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "policies/document/pairing.h"
#include "policies/engines/engine.h"
#include "policies/model/cluster_reader.h"
#include "policies/model/edit.h"
#include "policies/model/finding.h"
#include "policies/storage/storage.h"

namespace stateguard {

struct Lookup;
using Lookups = std::map<std::string, Lookup, std::less<>>;

// kLatest is the new side, or the old side of something that the edit removes.
enum class Side : uint8_t { kOld, kNew, kLatest };
inline constexpr std::array<std::string_view, 2> kSideNames = {"old", "new"};

// What a rule is asked about: one entry of one edit, such as a pool, or else the whole object.
// Both pairs hold effective values, with the operator's defaults filled in.
struct Context {
  const Edit* edit = nullptr;
  ClusterReader* cluster = nullptr;
  const Pair* root = nullptr;
  const Pair* entry = nullptr;
  std::span<const Pair> siblings{};  // These are all the entries of the same list, this one included.
  const Context* outer = nullptr;
  const Lookups* lookups = nullptr;
  // On the StatefulSets and PVCs of an object of this kind, these labels hold the object's name.
  std::span<const std::string> name_labels{};
  const StorageFacts* facts = nullptr;
  const EngineTable* engines = nullptr;
  // This finds the PVCs of the `volumes` that the pack describes. Only the outermost context has it.
  std::function<std::vector<const Json*>(const Context&)> declared_claims{};
  // This returns what the policies would say if the sender of the edit deleted that object. Only the outermost context
  // has it.
  std::function<Findings(const Context&, const Json& object)> findings_of_delete{};
  // These two are for the generic checks: the fields that the kind's own packs cover, and whether its operator converts
  // the files of an older version.
  std::span<const FieldPath> left_to_pack{};
  bool operator_upgrades = false;

  [[nodiscard]] bool IsLeftToPack(const FieldPath& place) const {
    return std::ranges::any_of(left_to_pack, [&](const FieldPath& field) { return field.Covers(place); });
  }

  [[nodiscard]] Storage storage() const { return {cluster, facts, edit->time}; }

  // Returns the pair at which `path` starts, which is the object or the entry.
  [[nodiscard]] const Pair& Base(const FieldPath& path) const { return path.rooted() ? *root : *entry; }

  [[nodiscard]] const Json& Base(const FieldPath& path, Side side) const {
    const Pair& base = Base(path);
    return side == Side::kOld || (side == Side::kLatest && !base.in_new) ? *base.old_value : *base.new_value;
  }

  [[nodiscard]] const Json& Get(const FieldPath& path, Side side) const { return path.Get(Base(path, side)); }

  // Returns the context of something inside the entry.
  [[nodiscard]] Context Inner(const Pair& inner) const {
    return {.edit = edit,
            .cluster = cluster,
            .root = root,
            .entry = &inner,
            .outer = this,
            .name_labels = name_labels,
            .facts = facts,
            .engines = engines};
  }
};

}  // namespace stateguard
