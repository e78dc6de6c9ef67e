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
  std::string uid{};                     // This is known only from an ownerReference.
  const GuardedKind* guarded = nullptr;  // This is null for a kind that is not guarded.
};

// Finds the owner by the controller reference, or else by a pack's labels.
std::optional<Owner> OwnerOf(const Catalog& catalog, const Edit& edit);

// Reports whether an operator is writing one of its own workloads or PVCs, or deleting a resource that it made.
bool IsByOperator(const Catalog& catalog, const Edit& edit, ClusterReader& cluster);

// Guesses from the account's name whether it is an operator. For a write of a custom resource, nothing else tells.
bool IsNamedAsOperator(const Settings& settings, const User& user);

// For the delete of a kind that no pack describes, this reports whether a controller is removing something that it
// manages. Controllers copy labels to the objects that they make, and a copied protect label must not block them.
bool IsControllersCleanup(const Catalog& catalog, const Edit& deletion);

}  // namespace stateguard
