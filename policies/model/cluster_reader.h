#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "policies/document/json.h"
#include "policies/values/version.h"

namespace stateguard {

struct ResourceType {
  std::string group{};
  std::string version{};  // Empty for whichever the cluster prefers.
  std::string kind{};
  std::string resource{};  // Empty for discovery to tell.
  bool namespaced = true;

  // The group and kind of an object, or of a reference to one.
  static ResourceType Of(const Json& object) {
    return {.group = std::string(ApiGroupOf(object)), .kind = std::string(Text(At(object, "kind")))};
  }
  [[nodiscard]] std::string ApiVersion() const { return group.empty() ? version : group + "/" + version; }
  // Whether an object, or a reference to one, is of this kind.
  [[nodiscard]] bool Describes(const Json& object) const {
    return Text(At(object, "kind")) == kind && ApiGroupOf(object) == group;
  }

  auto operator<=>(const ResourceType&) const = default;
};

const ResourceType& ClaimType();
const ResourceType& ConfigMapType();
const ResourceType& CronJobType();
const ResourceType& DaemonSetType();
const ResourceType& DeploymentType();
const ResourceType& NamespaceType();
const ResourceType& NodeType();
const ResourceType& PodType();
const ResourceType& ReplicaSetType();
const ResourceType& RevisionType();
const ResourceType& SecretType();
const ResourceType& SnapshotContentType();
const ResourceType& SnapshotType();
const ResourceType& StatefulSetType();
const ResourceType& StorageClassType();
const ResourceType& VolumeType();
// No resource of the API: a PVC's entry in its kubelet's statistics, under the PVC's name.
const ResourceType& VolumeStatsType();

struct Query {
  ResourceType type;
  std::string ns{};
  std::string name = "*";  // A name, or a glob (see MatchesGlob).
  std::map<std::string, std::string> labels{};
  // For a list that may be too large to hold: only what passes is kept. Filters of one name must be the same.
  struct Filter {
    std::string name;
    std::function<bool(const Json&)> passes;
  };
  std::optional<Filter> filter{};
  // A failure is to be expected, as for a kind that stateguard may have no right to read, and goes unreported.
  bool may_fail = false;
  bool with_managed_fields = false;
  // Of a list. A reader may give more.
  bool metadata_only = false;

  [[nodiscard]] bool Matches(const Json& object) const;
};

struct Reading {
  enum class Status : uint8_t {
    kFound,
    kAbsent,       // Also for a kind that is not installed.
    kUnavailable,  // The cluster did not say. `error` tells why.
    kSkipped,      // There is no cluster to ask.
  };
  Status status = Status::kAbsent;
  std::vector<const Json*> objects{};  // Valid for as long as the reader.
  std::string error{};

  static Reading Of(std::vector<const Json*> objects);
  [[nodiscard]] bool found() const { return status == Status::kFound; }
  [[nodiscard]] bool absent() const { return status == Status::kAbsent; }
  [[nodiscard]] bool unavailable() const { return status == Status::kUnavailable; }
  [[nodiscard]] const Json& first() const { return objects.empty() ? Null() : *objects.front(); }
};

// The engine's only view of the overlay. One reader serves one thread.
class ClusterReader {
 public:
  virtual ~ClusterReader() = default;

  [[nodiscard]] virtual Reading Read(const Query& query) = 0;
  // Empty where it is not known.
  [[nodiscard]] virtual std::optional<Version> ServerVersion() { return std::nullopt; }
};

class NoCluster final : public ClusterReader {
 public:
  Reading Read(const Query& /*query*/) override { return {.status = Reading::Status::kSkipped}; }
};

}  // namespace stateguard
