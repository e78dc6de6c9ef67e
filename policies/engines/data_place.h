#pragma once

#include <string>

#include "policies/engines/container.h"

namespace stateguard {

// Where a container's data folder really is.
struct DataPlace {
  enum class Kind : uint8_t {
    kUnknown,
    kDisk,     // A PVC, or another volume that outlives the pod.
    kHidden,   // The image's own volume lies over the disk.
    kNowhere,  // It goes with the pod.
  };
  Kind kind = Kind::kUnknown;
  std::string folder{};  // In the container.
  std::string disk{};    // "PVC data", "claim template data", "host path /srv".
  std::string claim{};   // Set for a PVC that the pod names.
  std::string inside{};  // The folder in the disk.
  // False where something that the spec does not show, such as a config file, may have moved the folder.
  bool certain = true;

  [[nodiscard]] bool OnDisk() const { return kind == Kind::kDisk; }
};

// Where `folder` lies, for a container of `workload` whose image has those volumes of its own.
DataPlace PlaceOfFolder(const Json& workload, const Container& container, std::string_view folder,
                        const std::vector<std::string>& image_volumes);

// Each mount of a disk that it can write, as "DISK:SUBPATH at FOLDER", sorted.
std::vector<std::string> DiskMountsOf(const Json& workload, const Container& container);

// One mount of a container that it can write.
struct Mount {
  std::string path;    // This is the folder in the container.
  std::string volume;  // This is the name of the pod's volume, or of the claim template.
  DataPlace place;
  bool is_claim = false;
  bool is_empty_dir = false;
};
std::vector<Mount> MountsOf(const Json& workload, const Json& container);
std::vector<Mount> ClaimMountsOf(const Json& workload, const Json& container);

// Returns each container of `after`, following the one of `before` that has its name, or else the only one, or null.
std::vector<std::pair<const Json*, const Json*>> PairContainers(const Json& before, const Json& after);

// Reports whether the name or the folder of a mount says that its files can be made again.
bool LooksLikeScratch(const Mount& mount);

// Whether `path` is `folder` or lies in it. Both are as CleanPath gives them.
bool IsWithin(std::string_view path, std::string_view folder);
// "/a/b", and "" for the root.
std::string CleanPath(std::string_view path);

}  // namespace stateguard
