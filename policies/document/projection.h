#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "policies/document/field_path.h"
#include "policies/document/json.h"

namespace stateguard {

// The parts of an object that somebody reads, as a tree of field names. Lists are kept whole, so a position
// means the same in the part as in the object.
class Projection {
 public:
  // Keeps everything that `path` can reach.
  void Add(const FieldPath& path);
  void Add(const Projection& other);

  // Returns the projection for a member, or null if none of the member is kept.
  [[nodiscard]] const Projection* Find(std::string_view name) const;

  [[nodiscard]] Json Apply(const Json& value) const;

 private:
  Projection& Child(std::string_view name);

  std::string name_;
  std::vector<Projection> children_;
  bool whole_ = false;
};

// This annotation is kubectl's copy of the whole manifest. No policy reads it, so no projection keeps it.
inline constexpr std::string_view kLastApplied = "kubectl.kubernetes.io/last-applied-configuration";

}  // namespace stateguard
