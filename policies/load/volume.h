#pragma once

#include <vector>

#include "policies/load/scope.h"

namespace stateguard {

// These keys of a volume say what the operator does.
inline constexpr std::array<std::string_view, 9> kOutcomeKeys = {
    "grow", "cannotExpand", "shrink", "reclass", "claimSpec", "add", "remove", "delete", "drift"};

const Keys& VolumeKeys();
// Returns the keys that an outcome has when it is written as a map, in addition to the keys of its policy.
const Keys& OutcomeKeys();

// Returns the policies that follow from a pack's description of one disk, as if the pack had written them out. `scope`
// is the volume's own, which `names` holds under the volume's name. Throws InputError.
std::vector<Document> PoliciesOfVolume(const Config& volume, std::string_view pack, const Scope& scope,
                                       const PackNames& names);

}  // namespace stateguard
