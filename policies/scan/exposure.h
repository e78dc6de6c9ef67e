#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "policies/admit/decision.h"
#include "policies/storage/storage.h"

namespace stateguard {

// What a single delete would erase for good.

// A workload or an operator's resource with PVCs that are not protected, retained or covered by the trash.
struct Exposed {
  std::string kind;
  std::string ns;
  std::string name;
  size_t claims = 0;
  double bytes = 0;
  // What the protect label has to be put on. Nothing helps in a namespace that stateguard leaves alone.
  enum class Label : uint8_t { kItself, kItsClaims, kNothing };
  Label label = Label::kItself;
};
// In one namespace, or for "" in all.
std::vector<Exposed> FindExposed(const Catalog& catalog, const Storage& storage, const std::string& ns);

// The kinds of Flux and K3s that install Helm releases.
std::span<const ResourceType> ReleaseTypes();
// Reports each that answers a failed upgrade with an uninstall, if that would erase data.
void FindReinstallingReleases(const Storage& storage, const std::string& ns,
                              const std::function<void(const Decision&)>& sink);

}  // namespace stateguard
