#pragma once

#include <memory>
#include <string>

#include "policies/load/catalog.h"
#include "policies/model/edit.h"
#include "server/kube/live_reader.h"
#include "server/trash/trash_client.h"

namespace stateguard {

// The result of putting a PVC's PV into the trash.
struct Kept {
  enum class Outcome : uint8_t {
    kLeftAlone,
    kKept,
    kDiskRetained,  // The PV itself is being deleted, so only its disk stays.
    kFailed,
  };

  Outcome outcome = Outcome::kLeftAlone;
  Json volume{};                      // This is the PV as it is now, or null if it was not read.
  std::optional<TrashNotes> notes{};  // This is the annotation that the PV has now.
  std::string error{};
  std::optional<Mode> mode{};  // This is the mode of the PVC's namespace, if that could be read.
  bool is_disposable = false;
};

// Retains the PVs of the PVCs that one request is going to delete. No call throws, and each returns by the deadline.
class VolumeKeeper {
 public:
  VolumeKeeper(SharedReads& reads, const Catalog& catalog, const Edit& request, Clock::time_point arrival,
               Deadline deadline)
      : reads_(&reads),
        client_(reads.cluster(), deadline),
        catalog_(&catalog),
        request_(&request),
        arrival_(arrival),
        deadline_(deadline) {}

  // Retries for as long as there is time, unless the API server's refusal is permanent.
  Kept Keep(const Json& claim);
  // The garbage collector deletes a PVC after its disposable owner has gone, so its PV has to remember the label.
  void NoteDisposableDependents();

 private:
  Storage FreshStorage();
  // Returns whether `kept` is final. Throws std::runtime_error.
  bool TryToKeep(const Json& claim, int& doubts, Kept& kept);
  [[nodiscard]] TrashNotes NotesFor(const Json& claim, const Json& volume, const Json& ns, bool is_protected) const;

  SharedReads* reads_;
  TrashClient client_;
  const Catalog* catalog_;
  const Edit* request_;
  Clock::time_point arrival_;
  Deadline deadline_;
  std::unique_ptr<LiveReader> reader_;
};

}  // namespace stateguard
