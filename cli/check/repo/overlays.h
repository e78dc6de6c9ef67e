#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cli/check/repo/renderer.h"
#include "policies/load/catalog.h"

namespace stateguard {

// The objects of one root or folder, before and after a change.
struct Overlay {
  std::string name{};
  std::vector<Document> before{};
  std::vector<Document> after{};
  RepoPaths changed{};  // The files by which the change reaches it.
  bool prunes = true;   // Whether an object that leaves it is deleted.
};

struct Overlays {
  std::vector<Overlay> overlays;
  std::vector<std::string> errors;
  std::map<std::string, size_t> skipped_inputs;  // By what it is.
};

// Which part of a change is wanted.
struct Selection {
  std::vector<std::string> paths{};  // None for all.
  std::vector<std::string> excluded{};
};

// Renders what the change can affect. An object that has moved from one to another stands on both sides of its new one.
Overlays OverlaysOfChange(const Tree& before, const Tree& after, const Selection& selection, const Catalog& catalog,
                          const RenderOptions& options);

}  // namespace stateguard
