#include "certs/openssl.h"

#include <openssl/err.h>
#include <openssl/pem.h>

#include <algorithm>
#include <cctype>

namespace stateguard {
namespace {

using Bio = Owned<BIO, BIO_free>;

Bio BioOver(std::string_view text) {
  return Bio(BIO_new_mem_buf(text.empty() ? "" : text.data(), static_cast<int>(text.size())));
}

template <typename Write>
std::string WrittenBy(Write write) {
  const Bio bio(BIO_new(BIO_s_mem()));
  Require(bio && write(bio.get()) == 1, "writing PEM");
  char* data = nullptr;
  const auto size = BIO_get_mem_data(bio.get(), &data);
  return {data, static_cast<size_t>(size)};
}

// Without this callback, OpenSSL would ask for a password on the terminal.
int NoPassword(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; }

unsigned char* AsBytes(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }
const unsigned char* AsBytes(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

}  // namespace

void Require(bool succeeded, std::string_view what) {
  if (succeeded) return;
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  const std::string message = std::string(what) + " failed" + (reason == nullptr ? "" : std::string(": ") + reason);
  ERR_clear_error();
  throw CertError(message);
}

std::vector<Certificate> ReadCertificates(std::string_view pem) {
  ERR_clear_error();
  const Bio bio = BioOver(pem);
  std::vector<Certificate> certificates;
  while (X509* certificate = PEM_read_bio_X509(bio.get(), nullptr, NoPassword, nullptr))
    certificates.emplace_back(certificate);
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) certificates.clear();
  ERR_clear_error();
  return certificates;
}

PrivateKey ReadPrivateKey(std::string_view pem) {
  PrivateKey key(PEM_read_bio_PrivateKey(BioOver(pem).get(), nullptr, NoPassword, nullptr));
  ERR_clear_error();
  return key;
}

std::string ToPem(X509* certificate) {
  return WrittenBy([&](BIO* bio) { return PEM_write_bio_X509(bio, certificate); });
}

std::string ToPem(EVP_PKEY* key) {
  return WrittenBy([&](BIO* bio) { return PEM_write_bio_PrivateKey(bio, key, nullptr, nullptr, 0, nullptr, nullptr); });
}

std::string ToBase64(std::string_view bytes) {
  std::string text(((bytes.size() + 2) / 3 * 4) + 1, '\0');
  text.resize(static_cast<size_t>(EVP_EncodeBlock(AsBytes(text), AsBytes(bytes), static_cast<int>(bytes.size()))));
  return text;
}

std::string FromBase64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](unsigned char c) { return std::isspace(c) != 0; });
  std::string bytes(digits.size(), '\0');
  const int size = EVP_DecodeBlock(AsBytes(bytes), AsBytes(digits), static_cast<int>(digits.size()));
  const auto padding = digits.ends_with("==") ? 2 : static_cast<int>(digits.ends_with('='));
  if (size < padding) throw CertError("a value is not base64");
  bytes.resize(static_cast<size_t>(size - padding));
  return bytes;
}

}  // namespace stateguard
