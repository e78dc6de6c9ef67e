#pragma once

#include <ostream>

#include "server/trash/trash_client.h"

namespace stateguard {

// Gives each of these marked PVs its policy back once its time is up, which erases it, or if its PVC was not deleted
// after all. `keep_for` is today's setting, or zero. Says what it does, goes on past a failure, and returns whether
// there was none.
bool ExpireTrash(TrashClient& client, const std::vector<Json>& volumes, std::chrono::seconds keep_for, bool dry_run,
                 std::ostream& out);

}  // namespace stateguard
