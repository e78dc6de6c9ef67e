#pragma once

#include <vector>

#include "policies/document/config.h"

namespace stateguard {

const Keys& PackEngineKeys();
const Keys& PackQuorumKeys();
const Keys& PackBusyKeys();

// A pack's `engine`, `quorum` and `busy` are short forms of policies. These functions expand them to whole policies.
std::vector<Document> ShortPolicies(const Config& pack, const std::string& name);
std::vector<Document> BusyPolicies(const Config& pack, const std::string& name);

}  // namespace stateguard
