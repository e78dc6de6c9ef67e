#pragma once

#include "policies/model/fault.h"
#include "policies/storage/disks.h"

namespace stateguard {

// Adds to a fault what becomes of the PVs when these PVCs are deleted, and the command that undoes it.
Fault WithFate(Fault fault, const Storage& storage, std::string_view ns, const Disks& disks);

}  // namespace stateguard
