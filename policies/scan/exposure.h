#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "policies/admit/decision.h"
#include "policies/storage/storage.h"

namespace stateguard {

// These functions find data that a single delete would erase permanently.

// A workload or an operator's resource with PVCs that are not protected, retained or covered by the trash.
struct Exposed {
  std::string kind;
  std::string ns;
  std::string name;
  size_t claims = 0;
  double bytes = 0;
  // This says where the protect label has to go. No label helps in a namespace that stateguard does not guard.
  enum class Label : uint8_t { kItself, kItsClaims, kNothing };
  Label label = Label::kItself;
};
// Searches one namespace, or all of them if `ns` is empty.
std::vector<Exposed> FindExposed(const Catalog& catalog, const Storage& storage, const std::string& ns);

// Returns the kinds with which Flux and K3s install Helm releases.
std::span<const ResourceType> ReleaseTypes();
// Reports each release that is uninstalled after a failed upgrade, if that would erase data.
void FindReinstallingReleases(const Storage& storage, const std::string& ns,
                              const std::function<void(const Decision&)>& sink);

}  // namespace stateguard
