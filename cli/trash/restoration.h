#pragma once

#include "cli/trash/restore.h"

namespace stateguard {

// Binds the PV named `volume` to the PVC that the request asks for, and takes it out of the trash. It throws the same
// errors as Restore.
void RunRestoration(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request,
                    const std::string& volume, std::ostream& out);

}  // namespace stateguard
