#pragma once

#include <string>

#include "certs/rotation.h"
#include "server/kube/api_client.h"

namespace stateguard {

// The Secret in which the replicas share their certificates, as it was at one moment.
// Each failed call throws std::runtime_error.
class CertSecret {
 public:
  CertSecret(ApiClient& client, const std::string& ns, const std::string& name);

  [[nodiscard]] const CertState& state() const { return state_; }
  // Returns false if another replica wrote first.
  bool Replace(const CertState& state);

 private:
  ApiClient* client_;
  std::string path_;
  Json resource_version_;
  CertState state_;
};

}  // namespace stateguard
