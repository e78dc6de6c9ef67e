#include "certs/rotation.h"

#include <algorithm>
#include <utility>

#include "certs/inspect.h"
#include "certs/openssl.h"

namespace stateguard {
namespace {

using std::chrono::seconds;
using std::chrono::sys_seconds;

seconds Remaining(const std::string& certificate, sys_seconds now) { return ExpiryOf(certificate).value_or(now) - now; }

bool Works(const KeyPair& pair, sys_seconds now) {
  return IsMatchingPair(pair) && Remaining(pair.certificate, now) > seconds(0);
}

std::string WantedBundle(const CertState& state, sys_seconds now) {
  std::string bundle;
  for (const std::string* source : {&state.bundle, &state.signer.certificate, &state.next_signer.certificate}) {
    for (const std::string& certificate : SplitBundle(*source)) {
      if (Remaining(certificate, now) > seconds(0) && bundle.find(certificate) == std::string::npos)
        bundle += certificate;
    }
  }
  return bundle;
}

// This is long enough for every API server to have seen a changed bundle.
seconds SettlingTime(const RotationPolicy& policy) {
  return std::min<seconds>(std::chrono::minutes(10), policy.ca_lifetime / 10);
}

}  // namespace

RotationStep PlanRotation(const CertState& state, const std::string& published, const RotationPolicy& policy,
                          sys_seconds now) {
  if (Works(state.next_signer, now)) {
    if (!Works(state.signer, now)) return RotationStep::kPromoteNextSigner;
    const bool is_published = Trusts(published, state.next_signer.certificate, now);
    if (is_published != state.next_published.has_value()) return RotationStep::kNotePublication;
    if (state.next_published && now - *state.next_published >= SettlingTime(policy))
      return RotationStep::kPromoteNextSigner;
  } else if (!Works(state.signer, now)) {
    return RotationStep::kReplaceSigner;
  } else if (Remaining(state.signer.certificate, now) < policy.ca_lifetime / 3) {
    return RotationStep::kPrepareNextSigner;
  }
  const std::string& serving = state.serving.certificate;
  const bool serves =
      IsMatchingPair(state.serving) && Trusts(state.signer.certificate, serving, now) &&
      std::ranges::all_of(policy.names, [&](const std::string& name) { return IsValidFor(serving, name); });
  if (!serves || Remaining(serving, now) < policy.serving_lifetime / 3) return RotationStep::kRenewServing;
  return state.bundle == WantedBundle(state, now) ? RotationStep::kNone : RotationStep::kRewriteBundle;
}

CertState Rotate(CertState state, const std::string& published, const RotationPolicy& policy, sys_seconds now) {
  constexpr int kMaxSteps = 10;
  for (int step = 0; step < kMaxSteps; ++step) {
    switch (PlanRotation(state, published, policy, now)) {
      case RotationStep::kNone: return state;
      case RotationStep::kReplaceSigner: state.signer = IssueAuthority({now, policy.ca_lifetime}); break;
      case RotationStep::kPrepareNextSigner:
        state.next_signer = IssueAuthority({now, policy.ca_lifetime});
        state.next_published.reset();
        break;
      case RotationStep::kNotePublication:
        state.next_published = state.next_published ? std::nullopt : std::optional(now);
        break;
      case RotationStep::kPromoteNextSigner:
        state.signer = std::exchange(state.next_signer, {});
        state.next_published.reset();
        break;
      case RotationStep::kRenewServing:
        state.serving = IssueServing(state.signer, policy.names, {now, policy.serving_lifetime});
        break;
      case RotationStep::kRewriteBundle: state.bundle = WantedBundle(state, now); break;
    }
  }
  throw CertError("the stored CA does not verify what it signs; this machine's clock may be behind");
}

}  // namespace stateguard
