#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "policies/model/cluster_reader.h"
#include "policies/values/timestamp.h"

namespace stateguard {

// The labels that identify the StatefulSets and PVCs of a kind whose operator sets no ownerReferences.
struct OwnerLabels {
  ResourceType type;
  std::string name_label;
  std::map<std::string, std::string> labels{};

  // Returns the name of the resource that `object` belongs to, or "" if it belongs to none of this kind.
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
  // Deleting a kind in `judged_deletes` can lose data. For one in `irreversible_deletes`, the trash cannot keep it.
  std::vector<ResourceType> judged_deletes{};
  std::vector<ResourceType> irreversible_deletes{};
};

// Everything that a question about PVCs and PVs needs: the cluster, the facts from the packs, and the time.
struct Storage {
  ClusterReader* cluster;
  const StorageFacts* facts;
  Time now;

  // Returns one object by name, or null. A name with glob characters finds nothing, since it may come from a manifest.
  [[nodiscard]] const Json& Get(const ResourceType& type, std::string_view ns, std::string_view name) const;
  [[nodiscard]] Reading List(const ResourceType& type, std::string_view ns) const;
  // This is for asking about many custom kinds, of which a cluster has few.
  [[nodiscard]] Reading ListIfInstalled(const ResourceType& type, std::string_view ns) const;
  // Returns the object that an ownerReference names. It is null if it is absent or stateguard may not read that kind.
  [[nodiscard]] const Json& Owner(const Json& reference, std::string_view ns) const;
  // Returns the resource that a pack's labels on `object` name, or null.
  [[nodiscard]] const Json& LabelledOwner(const Json& object, std::string_view ns) const;
};

inline constexpr int kMaxDepthOfOwners = 4;

// Reports whether an ownerReference points to this very object. Manifests have no uid, so kind and name decide there.
bool RefersTo(const Json& reference, const Json& object);

}  // namespace stateguard
