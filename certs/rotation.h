#pragma once

#include <optional>
#include <string>
#include <vector>

#include "certs/issue.h"

namespace stateguard {

// All that the replicas share.
struct CertState {
  KeyPair signer{};
  KeyPair serving{};
  // The CA that is to take over, and since when the API server has been told to trust it.
  KeyPair next_signer{};
  std::optional<std::chrono::sys_seconds> next_published{};
  // What the API server should trust: both signers, and earlier ones until they expire.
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

// The plan: a pure function. `published` is the bundle that the webhook configurations hold. Each
// certificate is replaced once a third of its lifetime is left.
RotationStep PlanRotation(const CertState& state, const std::string& published, const RotationPolicy& policy,
                          std::chrono::sys_seconds now);

// Takes steps until the plan has none. Throws CertError.
CertState Rotate(CertState state, const std::string& published, const RotationPolicy& policy,
                 std::chrono::sys_seconds now);

}  // namespace stateguard
