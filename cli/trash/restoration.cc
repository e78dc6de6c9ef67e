#include "cli/trash/restoration.h"

#include <thread>

#include "cli/trash/restored_claim.h"
#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/disks.h"
#include "policies/storage/protection.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"

namespace stateguard {
namespace {

bool Fits(const Json& claim, const Json& volume) {
  return !std::is_gt(CompareSizes(RequestOf(claim), At(volume, "spec", "capacity", "storage")));
}

// A PVC that has no PV yet takes the one that is reserved for its name, if that is large enough.
bool WillBind(const Json& claim, const Json& volume) {
  return Text(At(claim, "spec", "volumeName")).empty() && !IsTerminating(claim) && Fits(claim, volume);
}

// Each step reads the cluster afresh, and makes one write with a precondition. A PV that is reserved by name binds to
// any later PVC of that name, so the PVC is created first and the PV is then pointed at its uid. The name is reserved
// only if another PVC is in the way, since a StatefulSet would create an empty PVC before we could create ours.
class Restoration {
 public:
  Restoration(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request, std::string volume,
              std::ostream& out)
      : client_(&client), facts_(&facts), request_(&request), out_(&out), name_(std::move(volume)) {}

  // Takes one step. Returns what the restore is waiting for, or "" once it is done.
  std::string Step() {
    const Json volume = client_->Get(VolumeType(), "", name_);
    auto notes = NotesForRestore(volume);
    const Json claim = client_->Get(ClaimType(), request_->target_ns(), request_->target_name());
    const bool is_on_volume = Text(At(claim, "spec", "volumeName")) == name_;
    const bool is_bound = is_on_volume && PhaseOf(claim) == "Bound" && IsVolumeOf(volume, claim);
    // Another run has finished the restore.
    if (!notes && is_bound && !IsTerminating(claim)) return "";
    if (!notes) throw InputError(Concat("PV ", name_, " has left the trash"));
    if (notes->restoring != place()) return Begin(volume, std::move(*notes), claim);
    if (claim.is_null()) return Create(volume, *notes);
    if (is_on_volume && IsTerminating(claim))
      throw InputError(Concat("PVC ", place(), " is being deleted again; its PV stays in the trash"));
    if (is_bound) return Finish(volume, *notes);
    if (is_on_volume) return Bind(volume, *notes, claim);
    if (ClaimRefOf(volume) != place() || !Text(At(volume, "spec", "claimRef", "uid")).empty()) {
      CheckWayIsFree(claim, volume);
      return Reserve(volume, *notes, nullptr);
    }
    return WillBind(claim, volume) ? ToBeBound() : Displace(claim, volume, *notes);
  }

  // Reverts the restore after a refusal, so that the PV is neither reserved nor kept forever.
  void TakeBack() {
    const Json volume = client_->Get(VolumeType(), "", name_);
    const auto notes = ReadTrashNotes(volume);
    const Json claim = client_->Get(ClaimType(), request_->target_ns(), request_->target_name());
    if (notes && notes->restoring == place() && PhaseOf(volume) != "Bound" &&
        Text(At(claim, "spec", "volumeName")) != name_)
      client_->PatchVolume(volume, UnreservingPatch(volume, *notes));
  }

 private:
  [[nodiscard]] std::string place() const { return request_->target(); }
  [[nodiscard]] std::string ToBeBound() const { return Concat("PVC ", place(), " to be bound"); }
  void Say(const std::string& text) const { *out_ << text << "\n" << std::flush; }

  std::vector<Json> PodsOn(const Json& claim) {
    const auto mounts_it = [&](const Json& pod) { return Contains(ClaimsNamedBy(pod), NameOf(claim)); };
    return client_->List({.type = PodType(), .ns = std::string(NamespaceOf(claim)), .filter = {{"", mounts_it}}});
  }

  void CheckUnprotected(const Json& claim) {
    constexpr std::chrono::minutes kPatience(1);
    LiveReader reader(client_->cluster(), Clock::now() + kPatience, kPatience);
    const Json& protector = ProtectorOf({&reader, facts_, client_->ServerTime()}, NamespaceOf(claim), claim);
    if (!protector.is_null()) {
      throw InputError(Concat("PVC ", place(), " is in the way, and ", KindAndName(protector), " has the label ",
                              kProtectSwitch, ". Restore under another name with --as, or first run ",
                              AsCode(UnprotectCommand(NamespaceOf(claim), protector))));
    }
    if (reader.failures() > 0) throw std::runtime_error(Concat("cannot read whether PVC ", place(), " is protected"));
  }

  void CheckWayIsFree(const Json& claim, const Json& volume) {
    if (claim.is_null() || Text(At(claim, "spec", "volumeName")) == name_ || WillBind(claim, volume)) return;
    if (!request_->replace) {
      throw InputError(Concat("PVC ", place(),
                              " exists. Give --replace to stop its pods and take its place, which keeps its "
                              "PV too, or restore under another name with --as"));
    }
    if (!IsTerminating(claim)) CheckUnprotected(claim);
    if (Fits(claim, volume)) return;
    const auto is_of_statefulset = [&](const Json& pod) { return StatefulSetType().Describes(ControllerOf(pod)); };
    const std::vector<Json> pods = PodsOn(claim);
    if (const auto pod = std::ranges::find_if(pods, is_of_statefulset); pod != pods.end()) {
      const std::string stop =
          Kubectl(request_->target_ns(),
                  {"scale", "statefulset", std::string(Text(At(ControllerOf(*pod), "name"))), "--replicas=0"});
      throw InputError(Concat("PVC ", place(), " asks for more than the ", SizeOf(volume), " of PV ", name_,
                              ", so its StatefulSet would make another empty one. First run ", AsCode(stop)));
    }
  }

  bool Delete(const ResourceType& type, const Json& object, const Json& preconditions) {
    return client_->Write({"DELETE",
                           type,
                           std::string(NamespaceOf(object)),
                           std::string(NameOf(object)),
                           {{"preconditions", preconditions}}});
  }

  // A PVC stays, and keeps its name, for as long as a pod on a node mounts it.
  std::string Evict(const Json& claim) {
    for (const Json& pod : PodsOn(claim)) {
      if (IsTerminating(pod) || Text(At(pod, "spec", "nodeName")).empty()) continue;
      if (!request_->replace)
        throw InputError(Concat("pod ", NameOf(pod), " still mounts the deleted PVC ", NamespacedNameOf(claim),
                                ". Give --replace to stop it"));
      if (Delete(PodType(), pod, {{"uid", UidOf(pod)}})) Say(Concat("Deleted pod ", NameOf(pod), "."));
    }
    return Concat("PVC ", NamespacedNameOf(claim), " to go");
  }

  // From this write on, the PV does not expire.
  std::string Begin(const Json& volume, TrashNotes notes, const Json& occupant) {
    const Json& reference = At(volume, "spec", "claimRef");
    const auto old_ns = Text(At(reference, "namespace"));
    const Json holder = client_->Get(ClaimType(), old_ns, Text(At(reference, "name")));
    const bool is_held = IsVolumeOf(volume, holder);
    for (const std::string_view ns : {std::string_view(request_->target_ns()), is_held ? old_ns : ""}) {
      if (IsTerminating(client_->Get(NamespaceType(), "", ns))) return Concat("the old namespace ", ns, " to go");
    }
    if (is_held && !IsTerminating(holder))
      throw InputError(Concat("PV ", name_, " is in use: PVC ", NamespacedNameOf(holder), " has not been deleted"));
    CheckWayIsFree(occupant, volume);
    if (is_held) return Evict(holder);
    notes.restoring = place();
    client_->PatchVolume(volume, KeepingPatch(volume, notes));
    return "the PV to settle";
  }

  std::string Create(const Json& volume, const TrashNotes& notes) {
    const std::string& ns = request_->target_ns();
    const Json around = client_->Get(NamespaceType(), "", ns);
    if (IsTerminating(around)) return Concat("the old namespace ", ns, " to go");
    if (around.is_null() &&
        client_->Write({.method = "POST", .type = NamespaceType(), .body = RestoredNamespace(notes, ns)})) {
      Say(Concat("Created namespace ", ns, notes.ns.is_null() ? ", without" : ", with",
                 " the labels and annotations that it had."));
    }
    if (client_->Write(
            {"POST", ClaimType(), ns, "", RestoredClaim(*client_, volume, notes, ns, request_->target_name())}))
      Say(Concat("Created PVC ", place(),
                 notes.trimmed ? ". Some labels or annotations were too large to keep." : "."));
    return ToBeBound();
  }

  std::string Reserve(const Json& volume, const TrashNotes& notes, const Json& uid) {
    Json patch = KeepingPatch(volume, notes);
    patch["spec"]["claimRef"] = {{"namespace", request_->target_ns()},
                                 {"name", request_->target_name()},
                                 {"uid", uid},
                                 {"resourceVersion", nullptr}};
    if (client_->PatchVolume(volume, std::move(patch)) && !std::exchange(has_reserved_, true))
      Say(Concat("Reserved PV ", name_, " for PVC ", place(), "."));
    return ToBeBound();
  }

  std::string Bind(const Json& volume, const TrashNotes& notes, const Json& claim) {
    if (Text(At(volume, "spec", "claimRef", "uid")) != UidOf(claim)) return Reserve(volume, notes, UidOf(claim));
    // The binder looks at a pending PVC only every 15 seconds, unless the PVC changes. This write wakes it.
    if (PhaseOf(volume) == "Bound" && Annotation(claim, kRestoredAnnotation).empty()) {
      client_->Write({"PATCH",
                      ClaimType(),
                      request_->target_ns(),
                      request_->target_name(),
                      {{"metadata", {{"annotations", {{kRestoredAnnotation, request_->source()}}}}}}});
    }
    return ToBeBound();
  }

  std::string Displace(const Json& claim, const Json& volume, const TrashNotes& notes) {
    CheckWayIsFree(claim, volume);
    const Json other = client_->Get(VolumeType(), "", Text(At(claim, "spec", "volumeName")));
    if (!other.is_null() && !IsBeingDisplaced(claim, other, client_->ServerTime())) {
      if (!IsVolumeOf(other, claim) || IsTerminating(other))
        throw InputError(
            Concat("cannot keep PV ", NameOf(other), " of PVC ", place(), ", so that PVC stays; use --as"));
      auto kept = TrashNotes::For(claim, other, client_->Get(NamespaceType(), "", request_->target_ns()));
      kept.user = "stateguard trash restore";
      kept.deleted = client_->ServerTime();
      kept.keep_for = notes.keep_for;
      kept.displaced = true;
      kept.was_protected = ReadTrashNotes(other).value_or(TrashNotes()).was_protected;
      if (client_->PatchVolume(other, KeepingPatch(other, kept)))
        Say(Concat("Put PV ", NameOf(other), " of the PVC that is in the way into the trash."));
      return "the other PV to be kept";
    }
    // The delete has the resourceVersion as a precondition, since an unbound PVC might get a PV at this very moment.
    if (!IsTerminating(claim) &&
        !Delete(ClaimType(), claim, {{"resourceVersion", At(claim, "metadata", "resourceVersion")}}))
      return "the PVC that is in the way to settle";
    return Evict(claim);
  }

  std::string Finish(const Json& volume, const TrashNotes& notes) {
    Json patch = GivingBackPatch(volume, notes);
    patch["metadata"]["annotations"][std::string(kRestoredAnnotation)] = request_->source();
    if (!client_->PatchVolume(volume, std::move(patch))) return "the PV to settle";
    Say(Concat("Restored PVC ", place(), " (", SizeOf(volume), ") on PV ", name_, ", whose policy is ", notes.policy,
               "."));
    return "";
  }

  TrashClient* client_;
  const StorageFacts* facts_;
  const RestoreRequest* request_;
  std::ostream* out_;
  std::string name_;
  bool has_reserved_ = false;
};

}  // namespace

void RunRestoration(TrashClient& client, const StorageFacts& facts, const RestoreRequest& request,
                    const std::string& volume, std::ostream& out) {
  constexpr std::chrono::milliseconds kLongestPause(200);
  Restoration restoration(client, facts, request, volume, out);
  const Deadline deadline = Clock::now() + request.timeout;
  try {
    std::chrono::milliseconds pause(5);
    for (std::string awaited = restoration.Step(); !awaited.empty(); awaited = restoration.Step()) {
      if (Clock::now() > deadline)
        throw std::runtime_error(
            Concat("gave up waiting for ", awaited, ". The PV is still kept; run this again to go on"));
      std::this_thread::sleep_for(std::exchange(pause, std::min(pause * 2, kLongestPause)));
    }
  } catch (const WriteRefused&) {
    restoration.TakeBack();
    throw;
  } catch (const InputError&) {
    restoration.TakeBack();
    throw;
  }
}

}  // namespace stateguard
