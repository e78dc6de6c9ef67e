#pragma once

#include <string>

#include "server/runtime/descriptor.h"

namespace stateguard {

// Listens on "HOST:PORT", "[V6]:PORT", or ":PORT" for every address. Throws InputError.
Descriptor Listen(const std::string& address);

int PortOf(const Descriptor& socket);

}  // namespace stateguard
