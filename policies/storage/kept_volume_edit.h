#pragma once

#include <string>

#include "policies/model/edit.h"

namespace stateguard {

// The webhook's answer to somebody else's write to a PV in the trash.
struct KeptVolumeEdit {
  Json patched{};  // This is null if the write passes unchanged.
  std::string warning{};
};

// Setting Retain takes the PV out of the trash. Any other reclaim policy would erase it at once, so that change is
// reverted. Both objects of `update` must be complete. `by_person` is also true for a deployer, which applies what a
// person wrote.
KeptVolumeEdit JudgeKeptVolumeEdit(const Edit& update, bool by_person);

}  // namespace stateguard
