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
  std::string version{};  // An empty version means the one that the cluster prefers.
  std::string kind{};
  std::string resource{};  // If this is empty, API discovery supplies it.
  bool namespaced = true;

  // Returns the group and kind of an object, or of a reference to one.
  static ResourceType Of(const Json& object) {
    return {.group = std::string(ApiGroupOf(object)), .kind = std::string(Text(At(object, "kind")))};
  }
  [[nodiscard]] std::string ApiVersion() const { return group.empty() ? version : group + "/" + version; }
  // Reports whether an object, or a reference to one, is of this kind.
  [[nodiscard]] bool Describes(const Json& object) const {
    return Text(At(object, "kind")) == kind && ApiGroupOf(object) == group;
  }

  auto operator<=>(const ResourceType&) const = default;
};

const ResourceType& ClaimType();
const ResourceType& ConfigMapType();
const ResourceType& CronJobType();
const ResourceType& DaemonSetType();
const ResourceType& DefinitionType();
const ResourceType& DeploymentType();
const ResourceType& EventType();
const ResourceType& NamespaceType();
const ResourceType& NodeType();
const ResourceType& PodType();
const ResourceType& ReplicaSetType();
const ResourceType& RevisionType();
const ResourceType& SecretType();
const ResourceType& ServiceType();
const ResourceType& SnapshotContentType();
const ResourceType& SnapshotType();
const ResourceType& StatefulSetType();
const ResourceType& StorageClassType();
const ResourceType& VolumeType();
// This type is not an API resource. It stands for a PVC's entry in the kubelet's statistics, and has the PVC's name.
const ResourceType& VolumeStatsType();

struct Query {
  ResourceType type;
  std::string ns{};
  std::string name = "*";  // This may be a glob (see MatchesGlob).
  std::map<std::string, std::string> labels{};
  // A filter is for a list that may be too large to hold: the reader keeps only the objects that pass. Two filters with
  // the same name must behave the same.
  struct Filter {
    std::string name;
    std::function<bool(const Json&)> passes;
  };
  std::optional<Filter> filter{};
  // If this is set, a failure is expected and is not reported, as for a kind that stateguard may have no right to read.
  bool may_fail = false;
  bool with_managed_fields = false;
  // If this is set, a list needs only the metadata of its items. A reader may still return more.
  bool metadata_only = false;
  // If this is set, a reader asks once which API groups the cluster has, and does not try each kind in turn.
  bool is_one_of_many_kinds = false;
  // If this is set, only the PVs whose claimRef is one of these NAMESPACE/NAMEs are needed. A reader may then use an
  // index in place of the list.
  std::vector<std::string> claims{};

  [[nodiscard]] bool Matches(const Json& object) const;
};

struct Reading {
  enum class Status : uint8_t {
    kFound,
    kAbsent,       // This is also the result for a kind that is not installed.
    kUnavailable,  // The cluster did not answer, and `error` says why.
    kSkipped,      // There is no cluster to ask.
  };
  Status status = Status::kAbsent;
  std::vector<const Json*> objects{};  // These stay valid for as long as the reader lives.
  std::string error{};

  static Reading Of(std::vector<const Json*> objects);
  [[nodiscard]] bool found() const { return status == Status::kFound; }
  [[nodiscard]] bool absent() const { return status == Status::kAbsent; }
  [[nodiscard]] bool unavailable() const { return status == Status::kUnavailable; }
  [[nodiscard]] const Json& first() const { return objects.empty() ? Null() : *objects.front(); }
};

// The engine's only view of the cluster. A reader must be used by one thread only.
class ClusterReader {
 public:
  virtual ~ClusterReader() = default;

  [[nodiscard]] virtual Reading Read(const Query& query) = 0;
  // Returns the Kubernetes version, if it is known.
  [[nodiscard]] virtual std::optional<Version> ServerVersion() { return std::nullopt; }
};

class NoCluster final : public ClusterReader {
 public:
  Reading Read(const Query& /*query*/) override { return {.status = Reading::Status::kSkipped}; }
};

}  // namespace stateguard
