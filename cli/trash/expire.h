#pragma once

#include <ostream>

#include "server/trash/trash_client.h"

namespace stateguard {

// Gives each of these PVs its reclaim policy back if its time in the trash is up, which erases it, or if its PVC was
// not deleted after all. `keep_for` is the current setting, or zero. It prints what it does, continues past a failure,
// and returns whether everything succeeded.
bool ExpireTrash(TrashClient& client, const std::vector<Json>& volumes, std::chrono::seconds keep_for, bool dry_run,
                 std::ostream& out);

}  // namespace stateguard
