#include "certs/issue.h"

#include <openssl/bn.h>
#include <openssl/err.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <cctype>

#include "certs/openssl.h"

namespace stateguard {
namespace {

// A random serial number in the name keeps an old and a new CA apart in one bundle.
Certificate Draft(EVP_PKEY* key, const std::string& role, Validity validity) {
  constexpr int kSerialBits = 127;
  Certificate certificate(X509_new());
  const Owned<BIGNUM, BN_free> serial(BN_new());
  Require(certificate && serial && BN_rand(serial.get(), kSerialBits, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) == 1,
          "choosing a serial number");
  const std::string name = "stateguard " + role + " " + std::to_string(BN_mod_word(serial.get(), 1'000'000'007));
  const auto set_time = [](ASN1_TIME* field, std::chrono::sys_seconds time) {
    return ASN1_TIME_set(field, time.time_since_epoch().count()) != nullptr;
  };
  X509* draft = certificate.get();
  Require(X509_set_version(draft, X509_VERSION_3) == 1 &&
              BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(draft)) != nullptr &&
              set_time(X509_getm_notBefore(draft), validity.from - std::chrono::hours(1)) &&
              set_time(X509_getm_notAfter(draft), validity.from + validity.lifetime) &&
              X509_set_pubkey(draft, key) == 1 &&
              X509_NAME_add_entry_by_txt(X509_get_subject_name(draft), "CN", MBSTRING_UTF8,
                                         reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0) == 1,
          "drafting a certificate");
  return certificate;
}

using Extensions = std::vector<std::pair<int, std::string>>;

void Sign(X509* draft, X509* issuer, EVP_PKEY* issuer_key, const Extensions& extensions) {
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, draft, nullptr, nullptr, 0);
  Require(X509_set_issuer_name(draft, X509_get_subject_name(issuer)) == 1, "naming the issuer");
  for (const auto& [id, value] : extensions) {
    const Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
        X509V3_EXT_conf_nid(nullptr, &context, id, value.c_str()));
    Require(extension && X509_add_ext(draft, extension.get(), -1) == 1, "adding " + value);
  }
  Require(X509_sign(draft, issuer_key, EVP_sha256()) > 0, "signing a certificate");
}

PrivateKey NewKey() {
  PrivateKey key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  Require(key != nullptr, "making a key");
  return key;
}

std::string AlternativeName(const std::string& name) {
  const Owned<ASN1_OCTET_STRING, ASN1_OCTET_STRING_free> address(a2i_IPADDRESS(name.c_str()));
  ERR_clear_error();
  if (address) return "IP:" + name;
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '.'; };
  if (name.empty() || !std::ranges::all_of(name, fits))
    throw CertError("'" + name + "' is neither a DNS name nor an IP address");
  return "DNS:" + name;
}

}  // namespace

KeyPair IssueAuthority(Validity validity) {
  const PrivateKey key = NewKey();
  const Certificate certificate = Draft(key.get(), "CA", validity);
  Sign(certificate.get(), certificate.get(), key.get(),
       {{NID_basic_constraints, "critical,CA:TRUE,pathlen:0"},
        {NID_key_usage, "critical,keyCertSign"},
        {NID_subject_key_identifier, "hash"}});
  return {ToPem(certificate.get()), ToPem(key.get())};
}

KeyPair IssueServing(const KeyPair& authority, const std::vector<std::string>& names, Validity validity) {
  const auto issuers = ReadCertificates(authority.certificate);
  const PrivateKey issuer_key = ReadPrivateKey(authority.key);
  if (issuers.empty() || !issuer_key) throw CertError("the CA cannot be read");
  std::string alternatives;
  for (const std::string& name : names) alternatives += (alternatives.empty() ? "" : ",") + AlternativeName(name);
  const PrivateKey key = NewKey();
  const Certificate certificate = Draft(key.get(), "server", validity);
  Sign(certificate.get(), issuers.front().get(), issuer_key.get(),
       {{NID_basic_constraints, "critical,CA:FALSE"},
        {NID_key_usage, "critical,digitalSignature"},
        {NID_ext_key_usage, "serverAuth"},
        {NID_authority_key_identifier, "keyid"},
        {NID_subject_alt_name, alternatives}});
  return {ToPem(certificate.get()), ToPem(key.get())};
}

}  // namespace stateguard
