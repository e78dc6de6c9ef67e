#pragma once

#include <chrono>
#include <functional>
#include <ostream>
#include <string>

#include "server/trash/trash_client.h"

namespace stateguard {

// Each of `ns`, `claim` and `volume` narrows what is erased, unless it is empty.
struct PurgeRequest {
  std::string ns{};
  std::string claim{};
  std::string volume{};
  bool even_protected = false;
  std::chrono::seconds timeout = std::chrono::minutes(2);
};

enum class Purged : uint8_t { kAll, kSome, kDeclined };

// Erases kept PVs before they expire, and waits until they are gone. `agrees` is asked once they are listed. Throws
// InputError for what the user must decide, and std::runtime_error if the API server fails.
Purged PurgeTrash(TrashClient& client, const PurgeRequest& request, const std::function<bool()>& agrees,
                  std::ostream& out);

}  // namespace stateguard
