#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "policies/document/json.h"

namespace stateguard {

// The replicas that a StatefulSet runs: from `begin` up to `end`.
struct Ordinals {
  int64_t begin;
  int64_t end;

  static Ordinals Of(const Json& statefulset);
  [[nodiscard]] bool Include(int64_t ordinal) const { return begin <= ordinal && ordinal < end; }
};

inline const Json::array_t& TemplatesOf(const Json& statefulset) {
  return Items(At(statefulset, "spec", "volumeClaimTemplates"));
}

// TEMPLATE-SET-ORDINAL.
std::string ClaimNameFor(const Json& statefulset, const Json& claim_template, int64_t ordinal);

// The replica whose PVC has that name, whether it runs or not. Empty if no template of the set gives it.
std::optional<int64_t> ReplicaOfClaim(const Json& statefulset, std::string_view claim_name);

// The PVCs that its templates stand for, where there is no cluster to show the real ones.
std::vector<Json> ImpliedClaims(const Json& statefulset);

}  // namespace stateguard
