#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "policies/document/json.h"

namespace stateguard {

// These are the labels and annotations that stateguard reads and writes.
inline constexpr std::string_view kProbeLabel = "stateguard.dev/probe";
inline constexpr std::string_view kModeLabel = "stateguard.dev/mode";
inline constexpr std::string_view kRepairSwitch = "stateguard.dev/repair";
inline constexpr std::string_view kHoldSwitch = "stateguard.dev/hold-restarts";
inline constexpr std::string_view kProtectSwitch = "stateguard.dev/protect";
inline constexpr std::string_view kDisposableSwitch = "stateguard.dev/disposable";
inline constexpr std::string_view kSecretsLabel = "stateguard.dev/secrets";
inline constexpr std::string_view kTrashSwitch = "stateguard.dev/trash";
// A PV in the trash has this annotation, which holds its TrashNotes, and this label, by which such PVs are listed.
inline constexpr std::string_view kTrashNotes = "stateguard.dev/trash-notes";
inline constexpr std::string_view kTrashedLabel = "stateguard.dev/trashed";
// A restore puts this on the PV and its PVC. The value is the NAMESPACE/NAME of the PVC that it brought back.
// On a restored Secret, it is the name of the copy.
inline constexpr std::string_view kRestoredAnnotation = "stateguard.dev/restored-from";
// On a PV, this holds the uid of a PVC whose disposable owner is being deleted, and the time.
inline constexpr std::string_view kDisposedAnnotation = "stateguard.dev/disposed";
// This is the field manager of the trash's own writes.
inline constexpr std::string_view kTrashManager = "stateguard-trash";
// `stateguard migrate` puts this on its PVs, its temporary PVCs and its pods.
inline constexpr std::string_view kMigrationMark = "stateguard.dev/migration";
inline constexpr std::string_view kAllowAnnotation = "stateguard.dev/allow";
inline constexpr std::string_view kAllowUntilAnnotation = "stateguard.dev/allow-until";
inline constexpr std::string_view kAllowReasonAnnotation = "stateguard.dev/allow-reason";
// This records the owner's generation when a StatefulSet's pod template last changed. It stands in for the
// observedGeneration that some operators do not publish.
inline constexpr std::string_view kGenerationStamp = "stateguard.dev/owner-generation";
// This records a digest of the owner's spec at that time. The generation is not enough, because without a status
// subresource every status write increments it.
inline constexpr std::string_view kSpecStamp = "stateguard.dev/owner-spec";

// Reports whether the label or the annotation with that key is "true".
inline bool IsSwitchedOn(const Json& object, std::string_view key) {
  return Label(object, key) == "true" || Annotation(object, key) == "true";
}

inline bool OptsOutOfTrash(const Json& object) {
  return Label(object, kTrashSwitch) == "false" || Annotation(object, kTrashSwitch) == "false";
}

enum class Mode : uint8_t { kOff, kAudit, kWarn, kEnforce, kStrict };
inline constexpr std::array<std::string_view, 5> kModeNames = {"off", "audit", "warn", "enforce", "strict"};
inline std::string_view NameOf(Mode mode) { return kModeNames.at(static_cast<size_t>(mode)); }

inline std::optional<Mode> ParseMode(std::string_view name) {
  const auto* found = std::ranges::find(kModeNames, name);
  return found == kModeNames.end() ? std::nullopt : std::optional(static_cast<Mode>(found - kModeNames.begin()));
}

}  // namespace stateguard
