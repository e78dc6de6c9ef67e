#include "server/webhook/certificate_keeper.h"

#include "certs/inspect.h"
#include "certs/openssl.h"
#include "policies/document/files.h"
#include "policies/load/registration.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/cert_secret.h"
#include "server/runtime/log.h"

namespace stateguard {

CertificateKeeper::CertificateKeeper(CertificateOptions options, ApiClient* client, Metrics& metrics)
    : options_(std::move(options)),
      client_(client),
      metrics_(&metrics),
      files_(
          "certificate", {options_.certificate_file, options_.key_file, options_.ca_file, options_.client_ca_file},
          [this] { LoadFiles(); }, metrics) {
  ready_ = options_.secret.empty() && options_.ca_file.empty();
  if (!ready_ && client == nullptr)
    throw InputError("--cert-secret and --ca-file need a cluster: give --kubeconfig, or run in a pod");
  if (!options_.secret.empty() && Split(options_.secret, '/').size() != 2)
    throw InputError("--cert-secret takes NAMESPACE/NAME");
}

void CertificateKeeper::Serve(const KeyPair& serving, const std::string& client_ca) {
  tls_.Set(MakeTlsContext(serving, client_ca));
  serving_ = serving;
  const Time expiry = ExpiryOf(serving.certificate).value_or(Time());
  metrics_->SetCertificateExpiry(expiry);
  (expiry > Now() ? LogInfo : LogError)("serving a certificate", {{"expires", FormatTime(expiry)}});
}

void CertificateKeeper::LoadFiles() {
  const auto read_authorities = [](const std::filesystem::path& file) {
    std::string pem = file.empty() ? "" : ReadFile(file);
    if (!file.empty() && !ExpiryOf(pem))
      throw InputError(file.string() + ": this is no PEM certificate, or it is cut short");
    return pem;
  };
  const std::string client_ca = read_authorities(options_.client_ca_file);
  const std::string bundle = read_authorities(options_.ca_file);
  const std::scoped_lock lock(mutex_);
  const KeyPair serving =
      options_.secret.empty() ? KeyPair{ReadFile(options_.certificate_file), ReadFile(options_.key_file)} : serving_;
  try {
    if (!bundle.empty() && !Trusts(bundle, serving.certificate, Now()))
      throw CertError(options_.ca_file.string() + " does not verify it");
    if (options_.secret.empty() || serving != KeyPair()) Serve(serving, client_ca);
  } catch (const CertError& error) {
    throw InputError(
        Concat(options_.certificate_file.string(), " and ", options_.key_file.string(), ": ", error.what()));
  }
  client_ca_ = client_ca;
  bundle_ = bundle;
}

bool CertificateKeeper::Publish(CaBundles& bundles, const std::string& own) {
  return bundles.Publish(merger_.Merge(own, bundles.All(), Now()));
}

bool CertificateKeeper::ReconcileSecret(CaBundles& bundles) {
  const auto name = Split(options_.secret, '/');
  CertSecret secret(*client_, name[0], name[1]);
  const std::string published = bundles.Common();
  // If something has emptied the Secret, this replica writes back the state that it remembers.
  const CertState state =
      Rotate(secret.state() == CertState() ? last_state_ : secret.state(), published, options_.rotation, Now());
  if (state != secret.state() && !secret.Replace(state)) return false;
  last_state_ = state;
  if (!Publish(bundles, state.bundle)) return false;

  const std::scoped_lock lock(mutex_);
  if (state.serving == serving_) return true;
  // A working certificate is replaced only by one that the API server trusted before this reconcile.
  if (Trusts(published, serving_.certificate, Now()) && !Trusts(published, state.serving.certificate, Now()))
    return false;
  Serve(state.serving, client_ca_);
  return true;
}

bool CertificateKeeper::Reconcile() {
  if (options_.secret.empty() && options_.ca_file.empty()) return true;
  try {
    // The bundles are read before the Secret, so that a patch from this reconcile can never overwrite a newer one.
    CaBundles bundles(*client_, {std::string(kValidatingName), std::string(kMutatingName)});
    const auto from_file = [&] {
      const std::scoped_lock lock(mutex_);
      return bundle_;
    };
    const bool done = options_.secret.empty() ? Publish(bundles, from_file()) : ReconcileSecret(bundles);
    if (done) ready_ = true;
    last_error_.clear();
    return done;
  } catch (const std::exception& error) {
    metrics_->CountReloadFailure("rotation");
    if (std::exchange(last_error_, error.what()) != error.what())
      LogError("cannot keep the certificates up to date", {{"error", error.what()}});
    return ready_;
  }
}

}  // namespace stateguard
