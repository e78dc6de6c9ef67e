#pragma once

#include <string>

#include "server/trash/trash_client.h"

namespace stateguard {

// The volume's own notes. A volume that was retained by hand gets some that say so. Empty for one that no restore may
// take: it is in use, about to be erased, or has notes that cannot be read.
std::optional<TrashNotes> NotesForRestore(const Json& volume);

Json RestoredNamespace(const TrashNotes& notes, const std::string& name);

// The PVC to create on `volume`. Under its own name it keeps its labels, its annotations and the owners that
// still exist. Under another it has none, so that no operator takes it for one of its own.
Json RestoredClaim(TrashClient& client, const Json& volume, const TrashNotes& notes, const std::string& ns,
                   const std::string& name);

}  // namespace stateguard
