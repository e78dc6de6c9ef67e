#pragma once

#include <string>
#include <vector>

#include "server/kube/ca_bundles.h"

namespace stateguard {

// Makes a namespace the owner of both webhook configurations, so that the garbage collector deletes them with it. If
// they were left behind, they would block PVC deletes forever. A chart cannot do this, since it does not know the uid.
class ConfigurationOwner {
 public:
  ConfigurationOwner(ApiClient& client, std::string ns, const CaBundles::Names& names);

  // Reconciles once with the API server. It logs a failure, unless it is the same as the last one.
  void Reconcile();

 private:
  void Adopt(const std::string& path, const Json& uid);

  ApiClient* client_;
  std::string ns_;
  std::vector<std::string> paths_;
  std::string last_error_;
};

}  // namespace stateguard
