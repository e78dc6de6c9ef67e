#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "policies/model/cluster_reader.h"
#include "policies/values/timestamp.h"

namespace stateguard {

// How to tell the StatefulSets and PVCs of a kind whose operator sets no owner on them.
struct OwnerLabels {
  ResourceType type;
  std::string name_label;
  std::map<std::string, std::string> labels{};

  // The name of the resource that `object` belongs to. Empty if it is none of this kind's.
  [[nodiscard]] std::string_view OwnerOf(const Json& object) const;
};

struct TrashSettings {
  std::chrono::seconds keep_for = std::chrono::hours(72);
  std::chrono::seconds min_age = std::chrono::hours(1);
};

// What the packs and the settings say about storage.
struct StorageFacts {
  std::vector<OwnerLabels> owners{};
  std::optional<TrashSettings> trash{};
  bool editable_claim_templates = false;
};

// What every question about PVCs and volumes is asked of.
struct Storage {
  ClusterReader* cluster;
  const StorageFacts* facts;
  Time now;

  // One object by name, or null. A name from a manifest must not act as a glob.
  [[nodiscard]] const Json& Get(const ResourceType& type, std::string_view ns, std::string_view name) const;
  [[nodiscard]] Reading List(const ResourceType& type, std::string_view ns) const;
  // The object that an owner reference names. Null also where stateguard may not read that kind.
  [[nodiscard]] const Json& Owner(const Json& reference, std::string_view ns) const;
  // The resource that a pack's labels on `object` name, or null.
  [[nodiscard]] const Json& LabelledOwner(const Json& object, std::string_view ns) const;
};

inline constexpr int kMaxDepthOfOwners = 4;

// Whether an owner reference is to that very object. Manifests have no uid.
bool RefersTo(const Json& reference, const Json& object);

}  // namespace stateguard
