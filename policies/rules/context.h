#pragma once

#include <any>
#include <array>
#include <functional>
#include <map>
#include <memory>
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

// A cache of results about the whole object. Its keys are the caller's address and the side.
using Memo = std::map<std::pair<const void*, Side>, std::any>;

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
  Memo* memo = nullptr;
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

  // Returns what `compute` gives, which must not depend on the entry. Working that out again for each entry of a list
  // would be quadratic.
  template <typename Compute, typename Result = std::invoke_result_t<Compute>>
  std::shared_ptr<const Result> Once(const void* asker, Side side, const Compute& compute) const {
    if (memo == nullptr || entry == root) return std::make_shared<const Result>(compute());
    std::any& known = (*memo)[{asker, side}];
    if (!known.has_value()) known = std::make_shared<const Result>(compute());
    return std::any_cast<std::shared_ptr<const Result>>(known);
  }

  // Returns the context of something inside the entry.
  [[nodiscard]] Context Inner(const Pair& inner) const {
    return {.edit = edit,
            .cluster = cluster,
            .root = root,
            .entry = &inner,
            .outer = this,
            .name_labels = name_labels,
            .facts = facts,
            .engines = engines,
            .memo = memo};
  }
};

}  // namespace stateguard
