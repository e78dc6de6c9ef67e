#include "certs/inspect.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include <ctime>

#include "certs/openssl.h"

namespace stateguard {
namespace {

void FreeList(STACK_OF(X509) * list) { sk_X509_free(list); }

// A failed check is a normal answer here, so its error must not stay queued for the thread's next TLS call.
bool Quietly(bool result) {
  ERR_clear_error();
  return result;
}

}  // namespace

std::optional<std::chrono::sys_seconds> ExpiryOf(std::string_view pem) {
  const auto certificates = ReadCertificates(pem);
  std::tm time{};
  if (certificates.empty() || ASN1_TIME_to_tm(X509_get0_notAfter(certificates.front().get()), &time) != 1)
    return std::nullopt;
  return std::chrono::sys_seconds(std::chrono::seconds(timegm(&time)));
}

bool IsMatchingPair(const KeyPair& pair) {
  const auto certificates = ReadCertificates(pair.certificate);
  const PrivateKey key = ReadPrivateKey(pair.key);
  return Quietly(!certificates.empty() && key && X509_check_private_key(certificates.front().get(), key.get()) == 1);
}

bool IsValidFor(std::string_view pem, const std::string& name) {
  const auto certificates = ReadCertificates(pem);
  if (certificates.empty()) return false;
  X509* leaf = certificates.front().get();
  return Quietly(X509_check_ip_asc(leaf, name.c_str(), 0) == 1 ||
                 X509_check_host(leaf, name.c_str(), name.size(), X509_CHECK_FLAG_NEVER_CHECK_SUBJECT, nullptr) == 1);
}

bool Trusts(std::string_view bundle, std::string_view chain, std::chrono::sys_seconds now) {
  const auto presented = ReadCertificates(chain);
  if (presented.empty()) return false;
  const Owned<X509_STORE, X509_STORE_free> store(X509_STORE_new());
  const Owned<STACK_OF(X509), FreeList> untrusted(sk_X509_new_null());
  const Owned<X509_STORE_CTX, X509_STORE_CTX_free> context(X509_STORE_CTX_new());
  Require(store && untrusted && context, "checking a certificate");
  for (const Certificate& root : ReadCertificates(bundle)) X509_STORE_add_cert(store.get(), root.get());
  for (const Certificate& link : presented) sk_X509_push(untrusted.get(), link.get());
  Require(X509_STORE_CTX_init(context.get(), store.get(), presented.front().get(), untrusted.get()) == 1,
          "checking a certificate");
  // Go, and so the API server, takes any certificate of a bundle as a root.
  X509_STORE_CTX_set_flags(context.get(), X509_V_FLAG_PARTIAL_CHAIN);
  X509_STORE_CTX_set_time(context.get(), 0, now.time_since_epoch().count());
  return Quietly(X509_verify_cert(context.get()) == 1);
}

std::vector<std::string> SplitBundle(std::string_view bundle) {
  std::vector<std::string> parts;
  for (const Certificate& certificate : ReadCertificates(bundle)) parts.push_back(ToPem(certificate.get()));
  return parts;
}

}  // namespace stateguard
