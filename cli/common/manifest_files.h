#pragma once

#include "cli/common/command.h"
#include "policies/document/document.h"
#include "policies/model/object_store.h"

namespace stateguard {

std::string NameOfInput(const std::filesystem::path& file);
// As ReadFile, but empty standard input is an error too.
std::string ReadInput(const std::filesystem::path& file);

// Hands over each Kubernetes object in some files, folders or standard input. Throws InputError.
void ReadManifests(const Paths& paths, const DocumentSink& sink);

// No cluster is without StorageClasses or Nodes, so a dump that has none has left them out. Their absence
// then proves nothing.
void WithholdWhatDumpsOmit(ObjectStore& store);

}  // namespace stateguard
