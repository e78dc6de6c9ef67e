#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "certs/issue.h"

namespace stateguard {

// Of the first certificate. Empty if there is none.
std::optional<std::chrono::sys_seconds> ExpiryOf(std::string_view pem);

// Whether both halves can be read, and belong together.
bool IsWhole(const KeyPair& pair);

// Whether the first certificate is for that DNS name or IP address.
bool Names(std::string_view pem, const std::string& name);

// Whether a client that trusts `bundle` accepts `chain` at that time.
bool Trusts(std::string_view bundle, std::string_view chain, std::chrono::sys_seconds now);

// Each certificate of a bundle, in a spelling that can be compared.
std::vector<std::string> SplitBundle(std::string_view bundle);

}  // namespace stateguard
