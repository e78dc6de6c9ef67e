#pragma once

#include <array>
#include <string>
#include <vector>

#include "policies/document/json.h"
#include "policies/model/cluster_reader.h"
#include "policies/values/timestamp.h"

namespace stateguard {

// kScan is no request: it asks what is wrong with an object as it stands, and has no old side.
enum class Operation : uint8_t { kCreate, kUpdate, kDelete, kScan };
inline constexpr std::array<std::string_view, 4> kOperationNames = {"CREATE", "UPDATE", "DELETE", "SCAN"};
inline std::string_view NameOf(Operation operation) { return kOperationNames.at(static_cast<size_t>(operation)); }

struct User {
  std::string name;
  std::vector<std::string> groups;

  [[nodiscard]] bool IsServiceAccount() const { return name.starts_with("system:serviceaccount:"); }
};

// The accounts of the namespace, garbage-collection, StatefulSet and volume controllers.
const std::vector<std::string>& ControlPlaneUsers();

// What somebody asks of the API server, whether it came as a review or as two manifests.
struct Edit {
  Operation operation = Operation::kUpdate;
  std::string group;
  std::string version;
  std::string kind;
  std::string resource;     // May be empty, unless there is a subresource.
  std::string subresource;  // With "scale", both objects are Scales.
  std::string ns;
  std::string name;
  User user;
  Time time{};  // When it is asked. Policies have no clock of their own.
  bool dry_run = false;
  Json old_object;  // Null on create.
  Json new_object;  // Null on delete.
  Json options;

  // The stored object; on create, the one sent.
  [[nodiscard]] const Json& stored() const { return old_object.is_null() ? new_object : old_object; }
  // The object sent; on delete, the stored one.
  [[nodiscard]] const Json& latest() const { return new_object.is_null() ? old_object : new_object; }
  [[nodiscard]] bool IsOf(const ResourceType& type) const { return group == type.group && kind == type.kind; }
  // The one that the object is in, or is.
  [[nodiscard]] const std::string& own_namespace() const { return IsOf(NamespaceType()) ? name : ns; }
  // Whether a delete leaves the object's dependents in place.
  [[nodiscard]] bool Orphans() const;
};

// "CrateDB plant/meters".
std::string SubjectOf(std::string_view kind, const Edit& edit);

// The edit that turns one manifest into the other. Either may be null.
Edit EditBetween(Json old_object, Json new_object);

}  // namespace stateguard
