#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "certs/issue.h"

namespace stateguard {

// Returns the expiry of the first certificate, or nothing if there is none.
std::optional<std::chrono::sys_seconds> ExpiryOf(std::string_view pem);

// Reports whether the certificate and the key can both be read, and belong together.
bool IsMatchingPair(const KeyPair& pair);

// Reports whether the first certificate is valid for that DNS name or IP address.
bool IsValidFor(std::string_view pem, const std::string& name);

// Reports whether a client that trusts `bundle` accepts `chain` at that time.
bool Trusts(std::string_view bundle, std::string_view chain, std::chrono::sys_seconds now);

// Returns each certificate of a bundle as normalized PEM, so that they can be compared.
std::vector<std::string> SplitBundle(std::string_view bundle);

}  // namespace stateguard
