#pragma once

#include <map>
#include <string>

#include "cli/check/repo/tree.h"

namespace stateguard {

// Both sides of a change, each with one more file for every Application that its ApplicationSets generate.
struct ExpandedTrees {
  Tree before;
  Tree after;
  std::map<std::string, RepoPaths> origins{};  // These are the files that each added file was generated from.
  RepoPaths
      unfollowed{};  // These files have a set with another generator than list and git, or with logic in its template.
};
ExpandedTrees ExpandApplicationSets(const Tree& before, const Tree& after);

}  // namespace stateguard
