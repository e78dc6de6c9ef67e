#pragma once

#include <vector>

#include "policies/load/scope.h"

namespace stateguard {

// The keys of a volume that say what the operator does.
inline constexpr std::array<std::string_view, 9> kOutcomeKeys = {
    "grow", "cannotExpand", "shrink", "reclass", "claimSpec", "add", "remove", "delete", "drift"};

const Keys& VolumeKeys();
// Those of an outcome that is written as a map, beside the keys of the policy that it gives.
const Keys& OutcomeKeys();

// The policies that follow from what a pack says of one disk, as if it had written them out. `scope` is the
// volume's own, which `names` holds under the volume's name. Throws InputError.
std::vector<Document> PoliciesOfVolume(const Config& volume, std::string_view pack, const Scope& scope,
                                       const PackNames& names);

}  // namespace stateguard
