#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "policies/document/json.h"

namespace stateguard {

// The ordinals that a StatefulSet runs, from `begin` up to, but not including, `end`.
struct Ordinals {
  int64_t begin;
  int64_t end;

  static Ordinals Of(const Json& statefulset);
  [[nodiscard]] bool Include(int64_t ordinal) const { return begin <= ordinal && ordinal < end; }
};

inline const Json::array_t& TemplatesOf(const Json& statefulset) {
  return Items(At(statefulset, "spec", "volumeClaimTemplates"));
}

// Returns TEMPLATE-STATEFULSET-ORDINAL.
std::string ClaimNameFor(const Json& statefulset, const Json& claim_template, int64_t ordinal);

// Returns the ordinal of the replica whose PVC has that name, whether or not the replica runs. Returns nothing if no
// volumeClaimTemplate gives that name.
std::optional<int64_t> ReplicaOfClaim(const Json& statefulset, std::string_view claim_name);

// Returns the PVCs that the volumeClaimTemplates would create, for use when there is no cluster to read.
std::vector<Json> ImpliedClaims(const Json& statefulset);

}  // namespace stateguard
