#pragma once

#include <vector>

#include "policies/document/config.h"

namespace stateguard {

const Keys& PackEngineKeys();
const Keys& PackQuorumKeys();
const Keys& PackBusyKeys();

// A pack's `engine`, `quorum` and `busy` are policies with most of their keys filled in. These are the whole ones.
std::vector<Document> ShortPolicies(const Config& pack, const std::string& name);
std::vector<Document> BusyPolicies(const Config& pack, const std::string& name);

}  // namespace stateguard
