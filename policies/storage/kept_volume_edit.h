#pragma once

#include <string>

#include "policies/model/edit.h"

namespace stateguard {

// What the webhook makes of somebody else's write to a PV in the trash.
struct KeptVolumeEdit {
  Json patched{};  // Null where the write passes as it is.
  std::string warning{};
};

// Setting Retain takes the PV out of the trash. Any other policy would erase it at once, and is turned back.
// Both objects of `update` must be whole. `by_person` also holds for a deployer, which applies what a person wrote.
KeptVolumeEdit JudgeKeptVolumeEdit(const Edit& update, bool by_person);

}  // namespace stateguard
