#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>

#include "certs/bundle_merger.h"
#include "certs/rotation.h"
#include "server/https/tls_context.h"
#include "server/kube/ca_bundles.h"
#include "server/runtime/current.h"
#include "server/runtime/file_reloader.h"

namespace stateguard {

struct CertificateOptions {
  // The certificate comes either from these files or from `secret`.
  std::filesystem::path certificate_file{};
  std::filesystem::path key_file{};
  std::filesystem::path ca_file{};  // This CA is published in the webhook configurations.
  // This is the "NAMESPACE/NAME" of a Secret that the server fills itself.
  std::string secret{};
  RotationPolicy rotation{};

  std::filesystem::path client_ca_file{};
};

// Keeps a certificate loaded, and keeps the API server trusting it. Other threads may call only its const members.
class CertificateKeeper {
 public:
  // `client` may be null if nothing is to be published. Throws InputError.
  CertificateKeeper(CertificateOptions options, ApiClient* client, Metrics& metrics);

  [[nodiscard]] const Current<SSL_CTX>& tls() const { return tls_; }
  // Once true, this stays true, because an unreachable API server must not take every replica out of the Service.
  [[nodiscard]] bool ready() const { return ready_; }

  [[nodiscard]] std::string ReloadFailure() const { return files_.Failure(); }

  void PollFiles() { files_.Poll(); }
  // Reconciles once with the API server. Returns false if it should be tried again soon.
  bool Reconcile();

 private:
  void LoadFiles();
  void Serve(const KeyPair& serving, const std::string& client_ca);
  bool ReconcileSecret(CaBundles& bundles);
  bool Publish(CaBundles& bundles, const std::string& own);

  CertificateOptions options_;
  ApiClient* client_;
  Metrics* metrics_;
  Current<SSL_CTX> tls_;
  std::atomic<bool> ready_ = false;
  std::mutex mutex_;  // This guards the three members below, which both the files and the Secret change.
  KeyPair serving_;
  std::string client_ca_;
  std::string bundle_;
  BundleMerger merger_;
  CertState last_state_;
  std::string last_error_;
  FileReloader files_;
};

}  // namespace stateguard
