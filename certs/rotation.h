#pragma once

#include <optional>
#include <string>
#include <vector>

#include "certs/issue.h"

namespace stateguard {

// The certificate state that all replicas share.
struct CertState {
  KeyPair signer{};
  KeyPair serving{};
  // These are the CA that will take over, and the time since which the API server has been told to trust it.
  KeyPair next_signer{};
  std::optional<std::chrono::sys_seconds> next_published{};
  // The API server should trust these CAs: both signers, and earlier ones until they expire.
  std::string bundle{};

  bool operator==(const CertState&) const = default;
};

struct RotationPolicy {
  std::vector<std::string> names;
  std::chrono::seconds serving_lifetime = std::chrono::days(90);
  std::chrono::seconds ca_lifetime = std::chrono::days(3650);
};

enum class RotationStep : uint8_t {
  kNone,
  kReplaceSigner,  // There is no CA that works, so there is nothing to wait for.
  kPrepareNextSigner,
  kNotePublication,
  kPromoteNextSigner,
  kRenewServing,
  kRewriteBundle,
};

// Returns the next step, and has no side effects. `published` is the bundle that the webhook configurations hold. Each
// certificate is replaced once a third of its lifetime is left.
RotationStep PlanRotation(const CertState& state, const std::string& published, const RotationPolicy& policy,
                          std::chrono::sys_seconds now);

// Carries out steps until PlanRotation has none left. Throws CertError.
CertState Rotate(CertState state, const std::string& published, const RotationPolicy& policy,
                 std::chrono::sys_seconds now);

}  // namespace stateguard
