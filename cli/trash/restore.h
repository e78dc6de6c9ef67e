#pragma once

#include <chrono>
#include <ostream>
#include <string>

#include "server/trash/trash_client.h"

namespace stateguard {

struct RestoreRequest {
  std::string ns{};
  std::string claim{};
  std::string volume{};   // This may be empty if the PVC has only one PV.
  std::string version{};  // For a Secret, whose name is in `claim`, this names the copy.
  std::string to_ns{};    // If `to_ns` or `to_name` is empty, the PVC's old one is used.
  std::string to_name{};
  bool replace = false;  // This replaces a PVC that has the name, and stops the pods that mount it.
  std::chrono::seconds timeout = std::chrono::minutes(2);

  [[nodiscard]] const std::string& target_ns() const { return to_ns.empty() ? ns : to_ns; }
  [[nodiscard]] const std::string& target_name() const { return to_name.empty() ? claim : to_name; }
  [[nodiscard]] std::string source() const { return ns + "/" + claim; }
  [[nodiscard]] std::string target() const { return target_ns() + "/" + target_name(); }
};

// Both functions print each step, can be killed at any step, and change nothing if they are run again after a complete
// run. They throw InputError for what the user must decide, and std::runtime_error if the API server fails.

// Brings one PVC back on its old PV.
void Restore(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request, std::ostream& out);
// Brings back the namespace and all its PVCs, and continues past a PVC that fails. Returns whether all came back.
bool RestoreNamespace(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request, std::ostream& out);

}  // namespace stateguard
