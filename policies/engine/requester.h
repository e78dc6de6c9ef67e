#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/engine/catalog.h"

namespace stateguard {

// The accounts of the namespace, garbage-collection, StatefulSet and volume controllers.
const std::vector<std::string>& ControlPlaneUsers();

bool IsExempt(const Settings& settings, const Edit& edit);

// What a StatefulSet or claim belongs to.
struct Owner {
  ResourceType type;
  std::string name;
  std::string uid{};               // Known only from an owner reference.
  const Target* target = nullptr;  // Null for a kind that is not guarded.
};

// By the controller reference, or else by a pack's labels.
std::optional<Owner> OwnerOf(const Catalog& catalog, const Edit& edit);

// Whether an operator is writing one of its own StatefulSets or claims.
bool IsByOperator(const Catalog& catalog, const Edit& edit);

}  // namespace stateguard
