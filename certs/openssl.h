#pragma once

#include <openssl/bio.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace stateguard {

// A certificate or key that cannot be made or used. The text never holds key material.
class CertError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <auto Free>
struct OpenSslFree {
  template <typename T>
  void operator()(T* object) const {
    Free(object);
  }
};
template <typename T, auto Free>
using Owned = std::unique_ptr<T, OpenSslFree<Free>>;

using Certificate = Owned<X509, X509_free>;
using PrivateKey = Owned<EVP_PKEY, EVP_PKEY_free>;

// Throws CertError, with OpenSSL's own reason, unless `succeeded`.
void Require(bool succeeded, std::string_view what);

// Returns nothing if any certificate is incomplete, so that a half-written file is not taken for a chain.
std::vector<Certificate> ReadCertificates(std::string_view pem);
// Returns null for anything but an unencrypted private key.
PrivateKey ReadPrivateKey(std::string_view pem);
std::string ToPem(X509* certificate);
std::string ToPem(EVP_PKEY* key);

std::string ToBase64(std::string_view bytes);
// Throws CertError.
std::string FromBase64(std::string_view text);

}  // namespace stateguard
