#pragma once

#include <span>
#include <string>

#include "policies/storage/storage.h"

namespace stateguard {

// The object whose label stateguard.dev/protect covers `object`: itself, its namespace, a workload that mounts it, an
// owner of either, or the PV of a PVC. Null if there is none.
const Json& ProtectorOf(const Storage& storage, std::string_view ns, const Json& object);
// The same for a PVC whose PV has been read already. `volume` may be null.
const Json& ProtectorOf(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);

// Whether the protect label can hold up the delete of this kind. It spreads from templates and Services to some
// kinds that hold no data and have to come and go.
bool CanBeProtected(std::string_view group, std::string_view kind);

// Whether stateguard.dev/disposable covers `object` in the same way, and nothing protects it. Of the workloads, only
// the StatefulSet that made a PVC counts.
bool IsDisposable(const Storage& storage, std::string_view ns, const Json& object);
bool IsDisposable(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);

// "StatefulSet db", for the first of the PVCs that holds data and is protected. Empty if none is.
std::string NameProtector(const Storage& storage, std::string_view ns, std::span<const Json* const> claims);

// The command that takes the protect label off.
std::string UnprotectCommand(std::string_view ns, const Json& protector);

}  // namespace stateguard
