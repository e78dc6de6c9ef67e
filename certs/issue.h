#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace stateguard {

// A certificate and its key, in PEM. Intermediates may follow the certificate.
struct KeyPair {
  std::string certificate{};
  std::string key{};

  bool operator==(const KeyPair&) const = default;
};

struct Validity {
  std::chrono::sys_seconds from;
  std::chrono::seconds lifetime;
};

// Both functions make a P-256 key, start the validity an hour early for clocks that lag, and throw CertError.
KeyPair IssueAuthority(Validity validity);
// Each name is a DNS name or an IP address.
KeyPair IssueServing(const KeyPair& authority, const std::vector<std::string>& names, Validity validity);

}  // namespace stateguard
