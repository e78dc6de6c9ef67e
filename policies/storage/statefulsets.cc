#include "policies/storage/statefulsets.h"

#include <algorithm>

#include "policies/values/text.h"

namespace stateguard {

Ordinals Ordinals::Of(const Json& statefulset) {
  const int64_t begin = AsCount(At(statefulset, "spec", "ordinals", "start"));
  return {begin, begin + AsCount(At(statefulset, "spec", "replicas"), 1)};
}

std::string ClaimNameFor(const Json& statefulset, const Json& claim_template, int64_t ordinal) {
  return Concat(NameOf(claim_template), "-", NameOf(statefulset), "-", std::to_string(ordinal));
}

std::optional<int64_t> ReplicaOfClaim(const Json& statefulset, std::string_view claim_name) {
  const size_t dash = claim_name.rfind('-');
  const auto ordinal = dash == std::string_view::npos ? std::nullopt : ParseInteger(claim_name.substr(dash + 1));
  if (!ordinal || !claim_name.substr(0, dash).ends_with(NameOf(statefulset))) return std::nullopt;
  const auto gives_it = [&](const Json& each) { return ClaimNameFor(statefulset, each, *ordinal) == claim_name; };
  return std::ranges::any_of(TemplatesOf(statefulset), gives_it) ? ordinal : std::nullopt;
}

std::vector<Json> ImpliedClaims(const Json& statefulset) {
  constexpr size_t kMaxClaims = 1000;
  const Ordinals ordinals = Ordinals::Of(statefulset);
  std::vector<Json> claims;
  for (const Json& claim_template : TemplatesOf(statefulset)) {
    Json labels = Members(At(claim_template, "metadata", "labels"));
    labels.update(Members(At(statefulset, "spec", "selector", "matchLabels")));
    for (int64_t ordinal = ordinals.begin; ordinal < ordinals.end && claims.size() < kMaxClaims; ++ordinal) {
      claims.push_back({{"apiVersion", "v1"},
                        {"kind", "PersistentVolumeClaim"},
                        {"metadata",
                         {{"name", ClaimNameFor(statefulset, claim_template, ordinal)},
                          {"namespace", NamespaceOf(statefulset)},
                          {"labels", labels},
                          {"annotations", At(claim_template, "metadata", "annotations")}}},
                        {"spec", At(claim_template, "spec")}});
    }
  }
  return claims;
}

}  // namespace stateguard
