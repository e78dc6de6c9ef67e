#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/load/catalog.h"

namespace stateguard {

bool IsExempt(const Settings& settings, const Edit& edit);

// What a StatefulSet or PVC belongs to.
struct Owner {
  ResourceType type;
  std::string name;
  std::string uid{};                     // Known only from an owner reference.
  const GuardedKind* guarded = nullptr;  // Null for a kind that is not guarded.
};

// By the controller reference, or else by a pack's labels.
std::optional<Owner> OwnerOf(const Catalog& catalog, const Edit& edit);

// Whether an operator is writing one of its own workloads or PVCs, or deleting a resource that it made.
bool IsByOperator(const Catalog& catalog, const Edit& edit, ClusterReader& cluster);

// For a write of a custom resource itself, where only the account's name tells.
bool IsNamedAsOperator(const Settings& settings, const User& user);

// For the delete of a kind that no pack describes: whether a controller is removing what it looks after. Labels
// spread from a resource to what is made for it, and that must not hold up its controller.
bool IsControllersCleanup(const Catalog& catalog, const Edit& deletion);

}  // namespace stateguard
