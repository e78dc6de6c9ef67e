#pragma once

#include <map>
#include <mutex>
#include <string>

#include "policies/model/edit.h"
#include "server/kube/cluster.h"

namespace stateguard {

// Tells ordinary pods from the control plane, by their address. Any pod can send a made-up review, and must not get
// stateguard to read or write for it. It is thread-safe.
class Callers {
 public:
  Callers(Cluster& cluster, std::string own_namespace) : cluster_(&cluster), own_namespace_(std::move(own_namespace)) {}

  bool IsRestricted(const std::string& address);
  // Says whether pods are restricted, and if not, why. `address` is that of a caller that is not restricted.
  std::string Describe(const std::string& address);

 private:
  // What the dry runs through the API server have shown.
  struct Proof {
    std::string address{};  // The API server last called from here. It is empty until a dry run has arrived.
    std::string doubt{};    // If this is set, addresses prove nothing in this cluster.
    std::string error{};
    Deadline until{};
  };
  struct KnownCaller {
    bool is_restricted = false;
    Deadline until{};
  };

  Proof Prove();
  // Returns NAMESPACE/NAME of the ordinary pod that has the address, or "". Returns nothing if that is not known.
  std::optional<std::string> OrdinaryPodAt(const std::string& address);
  std::optional<bool> Judge(const std::string& address);

  Cluster* cluster_;
  std::string own_namespace_;
  std::mutex proof_mutex_;
  Proof proof_;
  std::mutex mutex_;
  std::map<std::string, KnownCaller> known_;
};

// Callers sends a dry run of an Event, which a webhook of its own selects. Whichever replica gets it answers with the
// address that the API server called from.
bool IsCallerProbe(const Edit& edit);
std::string AnswerToCallerProbe(const std::string& address);

}  // namespace stateguard
