#pragma once

#include <span>
#include <string>

#include "policies/storage/storage.h"

namespace stateguard {

// Returns the object whose protect label covers `object`, or null. That can be the object itself, its namespace, a
// workload that mounts it, an owner of the object or the workload, or the PV of a PVC.
const Json& ProtectorOf(const Storage& storage, std::string_view ns, const Json& object);
// This overload is for a PVC whose PV has already been read. `volume` may be null.
const Json& ProtectorOf(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);

// Reports whether the protect label can block the delete of this kind. Kubernetes copies labels from templates and
// Services to some kinds that hold no data and must stay free to come and go.
bool CanBeProtected(std::string_view group, std::string_view kind);

// Reports whether stateguard.dev/disposable covers `object` in the same way, and nothing protects it. Of the workloads,
// only the StatefulSet that made a PVC counts.
bool IsDisposable(const Storage& storage, std::string_view ns, const Json& object);
bool IsDisposable(const Storage& storage, std::string_view ns, const Json& claim, const Json& volume);

// Names the protector of the first PVC that holds data and is protected, such as "StatefulSet db". Returns "" if no PVC
// is protected.
std::string NameProtector(const Storage& storage, std::string_view ns, std::span<const Json* const> claims);

// Returns the command that removes the protect label.
std::string UnprotectCommand(std::string_view ns, const Json& protector);

}  // namespace stateguard
