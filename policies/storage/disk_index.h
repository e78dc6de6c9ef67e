#pragma once

#include <map>
#include <set>
#include <string>

#include "policies/document/json.h"

namespace stateguard {

// Tells which PVs refer to the same disk. One disk can be spelled in several ways, such as an in-tree source and its
// CSI handle, or a directory and one below it. Where two PVs might be the same disk, they count as the same.
class DiskIndex {
 public:
  void Add(const Json& volume);
  // Returns the names of the other PVs whose data would be lost if the disk of `volume` were erased.
  [[nodiscard]] std::set<std::string> OthersOn(const Json& volume) const;

 private:
  struct Entry {
    std::string volume;
    std::set<std::string> nodes;  // A node-local disk is on one of these nodes. An empty set means any node.
  };

  std::multimap<std::string, Entry> by_disk_;
};

}  // namespace stateguard
