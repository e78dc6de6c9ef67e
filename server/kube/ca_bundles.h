#pragma once

#include <string>
#include <vector>

#include "server/kube/api_client.h"

namespace stateguard {

// The caBundle fields of a validating and a mutating configuration, as they were at one moment.
// Each failed call throws std::runtime_error.
class CaBundles {
 public:
  struct Names {
    std::string validating;
    std::string mutating;

    [[nodiscard]] std::vector<std::string> Paths() const;
  };

  CaBundles(ApiClient& client, const Names& names);

  // Returns the certificates that every webhook trusts.
  [[nodiscard]] std::string Common() const;
  // Returns the certificates that any webhook trusts, some of them more than once.
  [[nodiscard]] std::string All() const;
  // Writes `bundle` to each webhook that has a different one. Returns false if a configuration has changed meanwhile,
  // since the writer may have been a replica with a newer bundle.
  bool Publish(const std::string& bundle);

 private:
  ApiClient* client_;
  std::vector<std::pair<std::string, Json>> configurations_;
};

}  // namespace stateguard
