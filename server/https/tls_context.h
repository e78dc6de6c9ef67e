#pragma once

#include <openssl/ssl.h>

#include <memory>
#include <string>

#include "certs/issue.h"

namespace stateguard {

// Makes a new context for each certificate, so that a bad pair never affects the one in use. With `client_ca`, a client
// may present a certificate, and routes can require one. Throws CertError.
std::shared_ptr<SSL_CTX> MakeTlsContext(const KeyPair& serving, const std::string& client_ca);

}  // namespace stateguard
