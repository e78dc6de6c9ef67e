#pragma once

#include <string>
#include <string_view>

namespace stateguard {

// Returns the hash in hexadecimal.
std::string Sha256(std::string_view text);

}  // namespace stateguard
