#pragma once

#include <span>
#include <string>

#include "policies/storage/storage.h"

namespace stateguard {

// The object whose mark stateguard.dev/protect covers `object`: itself, its namespace, a workload that mounts it, or
// an owner of either. Null if there is none.
const Json& ProtectorOf(const Storage& storage, std::string_view ns, const Json& object);

// Whether stateguard.dev/disposable covers `object` in the same way, and nothing protects it.
bool IsDisposable(const Storage& storage, std::string_view ns, const Json& object);

// "StatefulSet db", for the first of the claims that holds data and is protected. Empty if none is.
std::string NameProtector(const Storage& storage, std::string_view ns, std::span<const Json* const> claims);

// The command that takes the mark off.
std::string UnprotectCommand(std::string_view ns, const Json& protector);

}  // namespace stateguard
