#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cli/check/repo/deployers.h"
#include "cli/check/repo/renderer.h"
#include "cli/report/report.h"
#include "policies/load/catalog.h"

namespace stateguard {

// The objects of one render target or folder, before and after a change.
struct Overlay {
  std::string name{};
  std::vector<Document> before{};
  std::vector<Document> after{};
  RepoPaths changed{};  // These are the changed files that affect the overlay.
  Deployer deployer{};
  // This has the deployer of each old object that a release renders, by its kind, name and namespace.
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const Deployer>> of_releases{};
  bool is_parked = false;  // A kustomization could list it and does not, so most likely nothing applies it.
  std::vector<Unchecked> unchecked{};

  [[nodiscard]] const Deployer& DeployerOf(const Json& old_object) const;
};

struct Overlays {
  std::vector<Overlay> overlays;
  std::vector<std::string> errors;
  std::vector<Unchecked> unchecked;
  std::map<std::string, size_t> skipped_inputs;  // The key says what kind of input was skipped.
};

// The part of a change that the user wants checked.
struct Selection {
  std::vector<std::string> paths{};  // An empty list means the whole repository.
  std::vector<std::string> excluded{};

  [[nodiscard]] bool Wants(const std::string& path) const;
};

// Renders the overlays that the change can affect. An object that has moved between overlays appears on both sides of
// its new one.
Overlays OverlaysOfChange(const Tree& before, const Tree& after, const Selection& selection, const Catalog& catalog,
                          const RenderOptions& options);

}  // namespace stateguard
