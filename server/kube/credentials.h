#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "server/kube/cluster_access.h"
#include "server/runtime/clock.h"

namespace stateguard {

struct Credential {
  std::string token{};
  KeyPair client{};
};

// Supplies the credentials for the next request. It is thread-safe.
class Credentials {
 public:
  explicit Credentials(ClusterAccess access) : access_(std::move(access)) {}

  // A token file is read every time, since the kubelet replaces it. Throws InputError.
  Credential Get(Deadline deadline);
  // Call this after a 401, so that an exec plugin runs again.
  void Forget() { stale_ = true; }

 private:
  ClusterAccess access_;
  std::timed_mutex mutex_;
  std::atomic<bool> stale_ = true;
  Credential from_plugin_;
  std::optional<Time> expiry_;
};

}  // namespace stateguard
