#pragma once

#include <chrono>
#include <ostream>
#include <string>

#include "server/trash/trash_client.h"

namespace stateguard {

struct RestoreRequest {
  std::string ns{};
  std::string claim{};
  std::string volume{};  // Empty for the only one that there is.
  std::string to_ns{};   // Each is empty for the PVC's own.
  std::string to_name{};
  bool replace = false;  // Take the place of a PVC that has the name, and stop the pods that mount it.
  std::chrono::seconds timeout = std::chrono::minutes(2);

  [[nodiscard]] const std::string& target_ns() const { return to_ns.empty() ? ns : to_ns; }
  [[nodiscard]] const std::string& target_name() const { return to_name.empty() ? claim : to_name; }
  [[nodiscard]] std::string source() const { return ns + "/" + claim; }
  [[nodiscard]] std::string target() const { return target_ns() + "/" + target_name(); }
};

// Both say each step, can be killed at any of them, and change nothing when they are run after a complete run.
// They throw InputError for what the user must decide, and std::runtime_error if the cluster fails.

// Brings one PVC back on its old PV.
void Restore(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request, std::ostream& out);
// Brings back the namespace and all its PVCs, and goes on past one that it cannot. Returns whether there was none.
bool RestoreNamespace(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request, std::ostream& out);

}  // namespace stateguard
