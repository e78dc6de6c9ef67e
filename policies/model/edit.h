#pragma once

#include <array>
#include <string>
#include <vector>

#include "policies/document/json.h"
#include "policies/model/cluster_reader.h"
#include "policies/values/timestamp.h"

namespace stateguard {

// kScan is not a request. It asks what is wrong with an object as it stands, and has no old object.
enum class Operation : uint8_t { kCreate, kUpdate, kDelete, kScan };
inline constexpr std::array<std::string_view, 4> kOperationNames = {"CREATE", "UPDATE", "DELETE", "SCAN"};
inline std::string_view NameOf(Operation operation) { return kOperationNames.at(static_cast<size_t>(operation)); }

struct User {
  std::string name;
  std::vector<std::string> groups;

  [[nodiscard]] bool IsServiceAccount() const { return name.starts_with("system:serviceaccount:"); }
};

// Returns the users that the control plane runs as, such as its namespace, garbage-collection, StatefulSet and volume
// controllers.
const std::vector<std::string>& ControlPlaneUsers();

// A request to the API server, whether it came as an AdmissionReview or as two manifests.
struct Edit {
  Operation operation = Operation::kUpdate;
  std::string group;
  std::string version;
  std::string kind;
  std::string resource;     // This may be empty, unless there is a subresource.
  std::string subresource;  // If this is "scale", both objects are Scales.
  std::string ns;
  std::string name;
  User user;
  Time time{};  // This is the time of the request. Policies have no clock of their own.
  bool dry_run = false;
  Json old_object;  // This is null on a create.
  Json new_object;  // This is null on a delete.
  Json options;

  // Returns the stored object, or on a create the one that was sent.
  [[nodiscard]] const Json& stored() const { return old_object.is_null() ? new_object : old_object; }
  // Returns the object that was sent, or on a delete the stored one.
  [[nodiscard]] const Json& latest() const { return new_object.is_null() ? old_object : new_object; }
  [[nodiscard]] bool IsOf(const ResourceType& type) const { return group == type.group && kind == type.kind; }
  // Returns the object's namespace, or its name if the object is a Namespace.
  [[nodiscard]] const std::string& own_namespace() const { return IsOf(NamespaceType()) ? name : ns; }
  // Reports whether a delete leaves the object's dependents in place.
  [[nodiscard]] bool Orphans() const;
};

// Returns a text such as "CrateDB plant/meters".
std::string SubjectOf(std::string_view kind, const Edit& edit);

// Returns a digest that tells whether the spec is still the same. It is stored, so it must not change between releases.
std::string DigestOfSpec(const Json& object);

// Returns the edit that turns one manifest into the other. Either may be null.
Edit EditBetween(Json old_object, Json new_object);

}  // namespace stateguard
