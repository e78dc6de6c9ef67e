#pragma once

#include <map>
#include <string>

#include "cli/check/repo/tree.h"

namespace stateguard {

// What applies an object. It decides which marks keep the object, and which edits never reach the cluster.
struct Deployer {
  enum class Tool : uint8_t { kUnknown, kHelm, kFlux, kArgo };
  Tool tool = Tool::kUnknown;
  Json resource{};          // This is the Flux Kustomization or the Argo CD Application.
  bool is_removed = false;  // The change removes that resource itself.
  bool reinstalls = false;  // Flux uninstalls the release before it installs the new one.
};

// Returns what applies the objects of a release's chart.
Deployer DeployerOfRelease(const Json& release, bool is_removed);
// Returns the Argo CD Applications of both sides, by the folders that they apply.
std::map<std::string, Deployer> ArgoDeployers(const Tree& before, const Tree& after);

// Reports whether the object stays in the cluster when its manifest goes.
bool Keeps(const Deployer& deployer, const Json& object);
// Reports whether `object` makes a Secret of that name, as an ExternalSecret or a SealedSecret does.
bool MakesSecret(const Json& object, const Json& secret);
// Returns what the deployer makes of an existing object when its manifest changes.
Json AsApplied(const Deployer& deployer, const Json& before, Json after);

}  // namespace stateguard
