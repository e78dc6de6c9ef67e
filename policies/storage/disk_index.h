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
  // The names of the other PVs whose data would go if the disk of `volume` were erased.
  [[nodiscard]] std::set<std::string> OthersOn(const Json& volume) const;

 private:
  struct Entry {
    std::string volume;
    std::set<std::string> nodes;  // Of a disk that lies on a node. Empty if it may be on any.
  };

  std::multimap<std::string, Entry> by_disk_;
};

}  // namespace stateguard
