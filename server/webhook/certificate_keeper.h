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
  // Either files,
  std::filesystem::path certificate_file{};
  std::filesystem::path key_file{};
  std::filesystem::path ca_file{};  // To publish in the webhook configurations.
  // or a Secret, "NAMESPACE/NAME", that the server fills.
  std::string secret{};
  RotationPolicy rotation{};

  std::filesystem::path client_ca_file{};
};

// Keeps a certificate loaded, and the API server trusting it. Only its const members are for other threads.
class CertificateKeeper {
 public:
  // `client` may be null if nothing is to be published. Throws InputError.
  CertificateKeeper(CertificateOptions options, ApiClient* client, Metrics& metrics);

  [[nodiscard]] const Current<SSL_CTX>& tls() const { return tls_; }
  // Stays true once it is: an unreachable API server must not take every replica out of the Service.
  [[nodiscard]] bool ready() const { return ready_; }

  [[nodiscard]] std::string ReloadFailure() const { return files_.Failure(); }

  void PollFiles() { files_.Poll(); }
  // One round with the API server. False if it should be tried again soon.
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
  std::mutex mutex_;  // Over the three below, which files and the Secret both change.
  KeyPair serving_;
  std::string client_ca_;
  std::string bundle_;
  BundleMerger merger_;
  CertState last_state_;
  std::string last_error_;
  FileReloader files_;
};

}  // namespace stateguard
