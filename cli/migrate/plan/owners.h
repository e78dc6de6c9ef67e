#pragma once

#include "cli/migrate/plan/plan_client.h"
#include "policies/load/catalog.h"

namespace stateguard {

// An operator or a deployer would undo a plan, or race it. Both functions throw InputError with the way to go on.

// `topic` is a word in the ids of the policies that know the operator's own way, such as "shrink".
void RefuseOperators(const Catalog& catalog, const Json& object, std::string_view topic);

// Refuses an object that Argo CD or Flux reconciles by itself. It only warns if their resources cannot be read.
void RefuseActiveDeployers(const PlanClient& client, const Json& object);

}  // namespace stateguard
