#include "server/webhook/callers.h"

#include "policies/model/marks.h"
#include "policies/values/text.h"
#include "server/runtime/log.h"

namespace stateguard {
namespace {

constexpr std::string_view kCalledFrom = "stateguard was called from ";
// An address can pass from one pod to another, so what is known of it does not last.
constexpr std::chrono::seconds kMemory(30);
constexpr std::chrono::seconds kPatience(1);

bool IsOwnAddress(const std::string& address) { return address == "127.0.0.1" || address == "::1"; }

// A pod on the host's network has its node's address, and tunnels of control planes end in kube-system.
bool IsOrdinary(const Json& pod) { return NamespaceOf(pod) != "kube-system" && At(pod, "spec", "hostNetwork") != true; }

}  // namespace

bool IsCallerProbe(const Edit& edit) { return edit.dry_run && edit.IsOf(EventType()); }

std::string AnswerToCallerProbe(const std::string& address) { return Concat(kCalledFrom, address); }

std::optional<std::string> Callers::OrdinaryPodAt(const std::string& address) {
  const ApiReply pods = cluster_->client().Call(
      {.path = "/api/v1/pods?resourceVersion=0&fieldSelector=" + UrlEncoded("status.podIP=" + address)},
      Clock::now() + kPatience);
  if (!pods.ok()) return std::nullopt;
  std::string found;
  for (const Json& pod : Items(At(pods.body, "items"))) {
    if (At(pod, "status", "phase") == "Succeeded" || At(pod, "status", "phase") == "Failed") continue;
    // A pod on a node that is gone can still show an address that a tunnel has taken over.
    if (!IsOrdinary(pod)) return "";
    found = Concat(NamespaceOf(pod), "/", NameOf(pod));
  }
  return found;
}

Callers::Proof Callers::Prove() {
  const std::scoped_lock lock(proof_mutex_);
  if (Clock::now() < proof_.until || !proof_.doubt.empty()) return proof_;
  const Json event = {{"apiVersion", "v1"},
                      {"kind", EventType().kind},
                      {"metadata", {{"generateName", "stateguard-probe-"}, {"labels", {{kProbeLabel, "true"}}}}},
                      {"involvedObject", {{"namespace", own_namespace_}}}};
  const ApiReply reply =
      cluster_->Write({.method = "POST", .type = EventType(), .ns = own_namespace_, .body = event, .dry_run = true},
                      Clock::now() + kPatience);
  proof_.until = Clock::now() + kPatience;
  proof_.error = reply.ok() ? "the webhook probe.stateguard.dev did not answer" : reply.error;
  for (const std::string& warning : reply.warnings) {
    if (!warning.starts_with(kCalledFrom)) continue;
    const std::string address = warning.substr(kCalledFrom.size());
    const auto pod = OrdinaryPodAt(address);
    proof_.error = pod ? "" : "pods cannot be listed";
    if (!pod) break;
    proof_ = {.address = address, .until = Clock::now() + kMemory};
    if (!pod->empty()) proof_.doubt = Concat("the API server calls from the address of pod ", *pod);
  }
  return proof_;
}

std::optional<bool> Callers::Judge(const std::string& address) {
  const auto pod = OrdinaryPodAt(address);
  if (!pod) return std::nullopt;
  const Proof proof = Prove();
  if (!proof.doubt.empty()) return false;
  if (proof.address.empty()) return std::nullopt;
  // A pod is found only by its first address. The API server keeps to one family, so the other one is not its own.
  const bool is_restricted = !pod->empty() || Contains(address, ':') != Contains(proof.address, ':');
  if (is_restricted) LogError("a pod sends reviews", {{"address", address}, {"pod", *pod}});
  return is_restricted;
}

bool Callers::IsRestricted(const std::string& address) {
  constexpr size_t kMaxVerdicts = 10'000;
  if (IsOwnAddress(address)) return false;
  std::unique_lock lock(mutex_);
  if (const auto known = known_.find(address); known != known_.end()) {
    if (Clock::now() < known->second.until) return known->second.is_restricted;
    // Other reviews go on with the old verdict while this one renews it.
    known->second.until = Clock::now() + kMemory;
  }
  lock.unlock();
  const std::optional<bool> judged = Judge(address);
  lock.lock();
  if (known_.size() >= kMaxVerdicts) known_.clear();
  KnownCaller& verdict = known_[address];
  // What cannot be found out now is tried again soon, but must not slow down every review during an outage.
  verdict = {judged.value_or(verdict.is_restricted), Clock::now() + (judged ? kMemory : kMemory / 6)};
  return verdict.is_restricted;
}

std::string Callers::Describe(const std::string& address) {
  if (address.starts_with("127.") || address == "::1")
    return "pods are not told apart, since the API server or a proxy calls over loopback";
  const Proof proof = Prove();
  if (!proof.doubt.empty()) return "pods are not restricted, since " + proof.doubt;
  if (proof.address.empty()) return "pods are not restricted, since a dry run failed: " + OneLine(proof.error, 200);
  return "pods get no lookups and no writes; the API server calls from " + proof.address;
}

}  // namespace stateguard
