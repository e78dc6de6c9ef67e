// A PV's data is erased if the PV is deleted while bound, or set to Delete once released. This reads the PV's phase,
// reclaim policy and claimRef, and its PVC.

#include "policies/rules/rule.h"
#include "policies/storage/disks.h"
#include "policies/storage/disposable.h"
#include "policies/storage/protection.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

enum class VolumeHarm : uint8_t { kBoundDelete, kRetainedDelete, kTrashedDelete, kErasure, kReleased };
constexpr std::array<std::string_view, 5> kVolumeHarmNames = {"bound-delete", "retained-delete", "trashed-delete",
                                                              "erasure", "released"};

// A PV may be deleted if its data is worthless or unreachable, its PVC is gone or terminating, or its operator is
// probably the one deleting it.
bool MayGo(const Context& context, const Json& volume) {
  const Json& reference = At(volume, "spec", "claimRef");
  const auto name = Text(At(reference, "name"));
  const auto uid = Text(At(reference, "uid"));
  if (name.empty() || IsGlob(name)) return false;
  const Reading reading = context.cluster->Read(
      {.type = ClaimType(), .ns = std::string(Text(At(reference, "namespace"))), .name = std::string(name)});
  const Json& claim = reading.first();
  if (!HoldsData(claim, volume)) return true;
  if (const auto pin = PinOf(*context.cluster, volume); pin && pin->reading.absent()) return true;
  if (reading.absent()) return !uid.empty();
  if (reading.found() && IsDisposable(context.storage(), Text(At(reference, "namespace")), claim, volume)) return true;
  const bool is_a_namesake = !uid.empty() && !UidOf(claim).empty() && uid != UidOf(claim);
  const bool has_operator = IsCustomGroup(ApiGroupOf(ControllerOf(claim)));
  return is_a_namesake || IsTerminating(claim) || (context.edit->user.IsServiceAccount() && has_operator);
}

Fault OfReleasedVolume(const Json& volume, Time now) {
  const auto since = ParseTime(Text(At(volume, "status", "lastPhaseTransitionTime")));
  const auto created = ParseTime(Text(At(volume, "metadata", "creationTimestamp")));
  std::string age = created ? Concat(", and is ", FormatSpan(now - *created), " old") : "";
  if (since) age = " for " + FormatSpan(now - *since);
  return {.path = FieldPath::Parse("status.phase"), .change = Concat(SizeOf(volume), ", released", age)};
}

std::optional<Fault> FindVolumeHarm(VolumeHarm finds, const Context& context) {
  const Edit& edit = *context.edit;
  const Json& volume = edit.stored();
  const Json& reference = At(volume, "spec", "claimRef");
  const bool released = PhaseOf(volume) == "Released" && ReclaimPolicyOf(volume) == "Retain";
  // A manifest has no phase.
  const bool bound = PhaseOf(volume) == "Bound" || (PhaseOf(volume).empty() && reference.is_object());
  switch (finds) {
    case VolumeHarm::kBoundDelete: {
      if (!bound || ReclaimPolicyOf(volume) != "Delete" || MayGo(context, volume)) break;
      // A protected PVC wins over a disposable namespace.
      const auto ns = Text(At(reference, "namespace"));
      const Json& claim = context.storage().Get(ClaimType(), ns, Text(At(reference, "name")));
      const bool is_protected = !ProtectorOf(context.storage(), ns, claim, volume).is_null();
      return Fault{.change = "deleted",
                   .protection = is_protected ? Fault::Protection::kInherited : Fault::Protection::kNone,
                   .protected_by = ""};
    }
    case VolumeHarm::kRetainedDelete:
      if (!bound || ReclaimPolicyOf(volume) == "Delete" || HasTrashNotes(volume) || MayGo(context, volume)) break;
      return Fault{.change = "deleted"};
    case VolumeHarm::kTrashedDelete:
      if (!HasTrashNotes(volume) || ReclaimPolicyOf(volume) != "Retain") break;
      return Fault{.change = "deleted", .protected_by = ""};
    case VolumeHarm::kErasure: {
      const Pair policy = context.root->Field("spec").Field("persistentVolumeReclaimPolicy");
      // If the same edit clears the claimRef, the PV is no longer released.
      if (!released || (*policy.new_value != "Delete" && *policy.new_value != "Recycle") ||
          At(edit.new_object, "spec", "claimRef", "uid") != At(reference, "uid"))
        break;
      return Changed(policy);
    }
    case VolumeHarm::kReleased:
      if (!released || HasTrashNotes(volume)) break;
      return OfReleasedVolume(volume, edit.time);
  }
  return std::nullopt;
}

Rule LoadVolumeChange(const Config& policy, Binder& binder) {
  binder.ReadsStorage();
  binder.Reads(NodeType());
  for (const char* path :
       {"spec.nodeAffinity", "spec.claimRef", "spec.capacity", "spec.persistentVolumeReclaimPolicy", "status"})
    binder.Reads(path);
  return [finds = static_cast<VolumeHarm>(policy["finds"].Choice(kVolumeHarmNames))](const Context& context) -> Faults {
    auto fault = FindVolumeHarm(finds, context);
    if (!fault) return {};
    const Json& volume = context.edit->stored();
    const Json& reference = At(volume, "spec", "claimRef");
    fault->ns = Text(At(reference, "namespace"));
    fault->detail = Concat("It holds ", SizeOf(volume), " for PVC ", Show(ClaimRefOf(volume)), ".");
    if (finds == VolumeHarm::kReleased) {
      const auto claim = Text(At(reference, "name"));
      std::vector<std::string> flags = {"--volume", context.edit->name};
      if (!context.storage().Get(ClaimType(), fault->ns, claim).is_null()) flags.emplace_back("--replace");
      const std::string restore = RestoreCommand(fault->ns, claim, flags);
      fault->remedy = Concat("To get the data back, run ", AsCode(restore), ". Erase it only once nobody needs it.");
    }
    return {*fault};
  };
}

}  // namespace

RuleKind VolumeChangeKind() {
  return {"volume-change",
          "Reports harm to a PV's data. The PV is judged in the mode of its PVC's namespace.",
          {{"finds",
            "string",
            "The delete of one that is bound and not retained, of one that is bound and retained, or of one in the "
            "trash; the erasure of a released one; "
            "a released one that the trash does not hold.",
            true,
            {kVolumeHarmNames.begin(), kVolumeHarmNames.end()}}},
          {Operation::kUpdate, Operation::kDelete, Operation::kScan},
          LoadVolumeChange};
}

}  // namespace stateguard
