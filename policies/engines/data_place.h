#pragma once

#include <string>

#include "policies/engines/container.h"

namespace stateguard {

// Where a container's data folder really is.
struct DataPlace {
  enum class Kind : uint8_t {
    kUnknown,
    kDisk,     // The folder is on a PVC, or on another volume that outlives the pod.
    kHidden,   // A VOLUME of the image hides the mounted disk at that folder.
    kNowhere,  // The folder is deleted with the pod.
  };
  Kind kind = Kind::kUnknown;
  std::string folder{};  // This is the path in the container.
  std::string disk{};    // This is a text such as "PVC data", "volumeClaimTemplate data" or "the host".
  std::string claim{};   // This is the name of the PVC, if the pod spec names one.
  std::string claim_template{};
  std::string inside{};  // This is the folder's path within the volume.
  // This is false if something that the spec does not show, such as a config file, may have moved the folder.
  bool certain = true;

  [[nodiscard]] bool OnDisk() const { return kind == Kind::kDisk; }
};

// Finds where `folder` is stored, for a container of `workload`. `image_volumes` are the image's VOLUME paths.
DataPlace PlaceOfFolder(const Json& workload, const Container& container, std::string_view folder,
                        const std::vector<std::string>& image_volumes);

// Returns the container's writable mounts of volumes that outlive the pod, sorted, each as "DISK:SUBPATH at FOLDER".
std::vector<std::string> DiskMountsOf(const Json& workload, const Container& container);

// One writable volumeMount of a container.
struct Mount {
  std::string path;    // This is the folder in the container.
  std::string volume;  // This is the name of the pod's volume, or of the volumeClaimTemplate.
  DataPlace place;
  bool is_claim = false;
  bool is_empty_dir = false;
};
std::vector<Mount> MountsOf(const Json& workload, const Json& container);
std::vector<Mount> ClaimMountsOf(const Json& workload, const Json& container);

// Returns an (old, new) pair for each container of `after`. The old one is the container of `before` with the same
// name, or else its only container, or else a JSON null.
std::vector<std::pair<const Json*, const Json*>> PairContainers(const Json& before, const Json& after);

// Reports whether the name or the folder of a mount says that its files can be made again.
bool LooksLikeScratch(const Mount& mount);

// Reports whether `path` is `folder` or lies in it. Both must come from CleanPath.
bool IsWithin(std::string_view path, std::string_view folder);
// Normalizes a path to the form "/a/b". The root becomes "".
std::string CleanPath(std::string_view path);

}  // namespace stateguard
