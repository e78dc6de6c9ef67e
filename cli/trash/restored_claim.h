#pragma once

#include <string>

#include "server/trash/trash_client.h"

namespace stateguard {

// Returns the PV's own TrashNotes, or makes some for a PV that was retained by hand. Returns nothing if no restore may
// take the PV, because it is in use, is about to be erased, or has an annotation that cannot be read.
std::optional<TrashNotes> NotesForRestore(const Json& volume);

Json RestoredNamespace(const TrashNotes& notes, const std::string& name);

// Returns the PVC to create on `volume`. Under its old name it keeps its labels, its annotations and the owners that
// still exist. Under another name it has none of them, so that no operator takes it for one of its own.
Json RestoredClaim(TrashClient& client, const Json& volume, const TrashNotes& notes, const std::string& ns,
                   const std::string& name);

}  // namespace stateguard
