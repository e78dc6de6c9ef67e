#pragma once

#include <map>
#include <string>

#include "policies/storage/disk_index.h"
#include "server/trash/trash_client.h"

namespace stateguard {

// Finds what else depends on the disk of a kept PV, from lists of all PVs and PVCs.
class DiskUsers {
 public:
  explicit DiskUsers(TrashClient& client) : client_(&client) {}

  // Names another user of the disk: "PV rescue", or "PVC shop/data" for a PVC that still names this PV. Returns "" if
  // there is none. The lists are read again once they are two seconds old. Throws std::runtime_error.
  std::string OtherUserOf(const Json& volume);

 private:
  TrashClient* client_;
  Deadline fresh_until_{};
  DiskIndex volumes_;
  std::map<std::string, std::string, std::less<>> claim_by_volume_;
};

}  // namespace stateguard
