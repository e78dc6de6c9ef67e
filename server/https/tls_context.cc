#include "server/https/tls_context.h"

#include "certs/inspect.h"
#include "certs/openssl.h"

namespace stateguard {

std::shared_ptr<SSL_CTX> MakeTlsContext(const KeyPair& serving, const std::string& client_ca) {
  const auto chain = ReadCertificates(serving.certificate);
  const PrivateKey key = ReadPrivateKey(serving.key);
  if (chain.empty()) throw CertError("the certificate is not PEM, or is cut short");
  if (!key) throw CertError("the key is not an unencrypted PEM private key");
  if (!IsMatchingPair(serving)) throw CertError("the key does not belong to the certificate");

  const std::shared_ptr<SSL_CTX> owner(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* context = owner.get();
  Require(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) == 1 &&
              SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20") == 1 &&
              SSL_CTX_use_certificate(context, chain.front().get()) == 1 &&
              SSL_CTX_use_PrivateKey(context, key.get()) == 1,
          "setting up TLS");
  for (size_t i = 1; i < chain.size(); ++i)
    Require(SSL_CTX_add1_chain_cert(context, chain[i].get()) == 1, "adding an intermediate");
  // The API server keeps its connections, so resumption would only add state.
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 0);
  // With this buffer, a typical review is read in one system call.
  SSL_CTX_set_default_read_buffer_len(context, size_t{32} << 10);
  SSL_CTX_set_read_ahead(context, 1);

  if (client_ca.empty()) return owner;
  const auto authorities = ReadCertificates(client_ca);
  if (authorities.empty()) throw CertError("the client CA is not PEM, or is cut short");
  for (const Certificate& authority : authorities) {
    Require(X509_STORE_add_cert(SSL_CTX_get_cert_store(context), authority.get()) == 1, "adding a client CA");
  }
  X509_STORE_set_flags(SSL_CTX_get_cert_store(context), X509_V_FLAG_PARTIAL_CHAIN);
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  return owner;
}

}  // namespace stateguard
