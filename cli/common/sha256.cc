#include "cli/common/sha256.h"

#include <openssl/evp.h>

#include <array>
#include <stdexcept>

namespace stateguard {

std::string Sha256(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::array<unsigned char, 32> digest{};
  if (EVP_Digest(text.data(), text.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1)
    throw std::runtime_error("OpenSSL cannot compute a SHA-256");
  std::string hex;
  for (const unsigned byte : digest) hex += {kDigits[byte / 16], kDigits[byte % 16]};
  return hex;
}

}  // namespace stateguard
