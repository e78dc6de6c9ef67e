#include "server/kube/client_tls.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <functional>
#include <memory>
#include <utility>

#include "certs/openssl.h"
#include "server/runtime/subprocess.h"

namespace stateguard {
namespace {

// A bundled OpenSSL looks for root certificates where its build machine had them, so the usual files are tried too.
void TrustSystemRoots(SSL_CTX* context) {
  if (!EnvironmentVariable("SSL_CERT_FILE").empty()) return;
  for (const char* file : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (SSL_CTX_load_verify_file(context, file) == 1) break;
  }
  ERR_clear_error();
}

// The connection goes to the server's own host, perhaps through a proxy, and only the TLS handshake uses this name.
void AskForName(SSL_CTX* context, const std::string& name) {
  X509_VERIFY_PARAM* checks = SSL_CTX_get0_param(context);
  if (X509_VERIFY_PARAM_set1_ip_asc(checks, name.c_str()) == 1) return;
  X509_VERIFY_PARAM_set1_host(checks, name.data(), name.size());
  SSL_CTX_set_app_data(context, const_cast<char*>(name.c_str()));
  SSL_CTX_set_info_callback(context, [](const SSL* ssl, int where, int /*value*/) {
    if (where == SSL_CB_HANDSHAKE_START)
      SSL_ctrl(const_cast<SSL*>(ssl), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
               SSL_CTX_get_app_data(SSL_get_SSL_CTX(ssl)));
  });
}

}  // namespace

void ConfigureClientTls(SSL_CTX* context, const ClusterAccess& access, const KeyPair& identity) {
  // A full TLS shutdown would wait, past any deadline, for a peer that may be gone.
  SSL_CTX_set_quiet_shutdown(context, 1);
  // The cluster's CA may be an intermediate one.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_PARTIAL_CHAIN);
  if (access.ca.empty()) TrustSystemRoots(context);
  if (!access.tls_server_name.empty()) AskForName(context, access.tls_server_name);
  const std::vector<Certificate> chain = ReadCertificates(identity.certificate);
  for (size_t i = 1; i < chain.size(); ++i) SSL_CTX_add1_chain_cert(context, chain[i].get());
}

}  // namespace stateguard
