#pragma once

#include "cli/common/command.h"
#include "policies/document/document.h"
#include "policies/model/object_store.h"

namespace stateguard {

std::string NameOfInput(const std::filesystem::path& file);
// Works like ReadFile, but empty standard input is an error too.
std::string ReadInput(const std::filesystem::path& file);

// Passes each Kubernetes object in the files, folders or standard input to `sink`. Throws InputError.
void ReadManifests(const Paths& paths, const DocumentSink& sink);

// Every cluster has StorageClasses and Nodes, so a dump without any has left them out. Their lookups are then skipped,
// because their absence proves nothing.
void WithholdWhatDumpsOmit(ObjectStore& store);

}  // namespace stateguard
