#pragma once

#include <chrono>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "server/kube/cluster.h"

namespace stateguard {

// All plans write under this field manager. An interrupted `grow` of an earlier release is recognized by it too.
inline constexpr std::string_view kPlanManager = "stateguard-grow";

// The object that a plan works on.
struct Target {
  std::string ns;
  std::string name;
  std::chrono::seconds timeout = std::chrono::minutes(10);
};

// What every step of a plan works with: its target, the output, and the API of one namespace. It caches no object.
// Each call throws std::runtime_error if the API server does not carry it out.
class PlanClient {
 public:
  PlanClient(Cluster& cluster, Target target, std::ostream& out)
      : cluster_(&cluster), target_(std::move(target)), out_(&out) {}

  [[nodiscard]] Cluster& cluster() const { return *cluster_; }
  [[nodiscard]] const Target& target() const { return target_; }
  void Say(std::string_view line) const;

  [[nodiscard]] std::vector<Json> List(const ResourceType& type, const std::string& glob = "*") const;
  [[nodiscard]] std::vector<Json> ListLabelled(const ResourceType& type, std::string_view key,
                                               std::string_view value) const;
  // Returns null if there is no such object.
  [[nodiscard]] Json Get(const ResourceType& type, std::string_view name) const;
  [[nodiscard]] Json StatefulSet() const { return Get(StatefulSetType(), target_.name); }

  // These two are the only calls that return a failure instead of throwing.
  [[nodiscard]] ApiReply Send(ApiWrite request) const;
  [[nodiscard]] ApiReply Call(const ApiRequest& request) const;
  // This throws on a conflict too.
  void Write(const ApiWrite& request) const;
  // Returns false on a conflict, after which the caller should read the object again.
  [[nodiscard]] bool TryWrite(const ApiWrite& request) const;
  // Deletes this very object, unless it is gone or going.
  void Delete(const ResourceType& type, const Json& object) const;

  void Await(std::string_view what, const std::function<bool()>& is_done) const;

 private:
  Cluster* cluster_;
  Target target_;
  std::ostream* out_;
};

// Returns a merge patch that fails with a conflict if the object has changed since it was read.
ApiWrite PatchOf(const ResourceType& type, const Json& object, Json patch);
// Returns the create of an object, without the fields that the API server sets.
ApiWrite CreationOf(const ResourceType& type, const Json& object);
ApiWrite AsDryRun(ApiWrite request);
Json WithoutServerFields(Json object);

// A create makes its sender the manager of every field, and Helm or a server-side apply would then get conflicts. So
// this gives `live` the managedFields of `saved`. Returns false on a conflict.
bool TryToRestoreFieldOwners(const PlanClient& client, const ResourceType& type, const Json& live, const Json& saved);

// Stores one text in a ConfigMap, which may exist already.
void SaveText(const PlanClient& client, const std::string& config_map, const char* key, const std::string& text);

}  // namespace stateguard
