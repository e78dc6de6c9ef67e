#include "policies/engines/data_place.h"

#include <map>

#include "policies/engines/image.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A volumeClaimTemplate takes precedence over a pod volume of the same name.
DataPlace DiskOfMount(const Json& workload, const Json& mount) {
  const Json& name = At(mount, "name");
  if (std::ranges::any_of(TemplatesOf(workload),
                          [&](const Json& each) { return At(each, "metadata", "name") == name; }))
    return {.kind = DataPlace::Kind::kDisk,
            .disk = Concat("volumeClaimTemplate ", Text(name)),
            .claim_template = std::string(Text(name))};
  for (const Json& volume : Items(At(PodSpecOf(workload), "volumes"))) {
    if (At(volume, "name") != name) continue;
    if (const std::string claim(Text(At(volume, "persistentVolumeClaim", "claimName"))); !claim.empty())
      return {.kind = DataPlace::Kind::kDisk, .disk = "PVC " + claim, .claim = claim};
    if (volume.contains("hostPath"))
      return {.kind = DataPlace::Kind::kDisk,
              .disk = "the host",
              .inside = CleanPath(Text(At(volume, "hostPath", "path")))};
    const auto has = [&](const char* source) { return volume.contains(source); };
    // Kubernetes treats a volume without a source as an emptyDir.
    if (Members(volume).size() == 1 ||
        std::ranges::any_of(std::array{"emptyDir", "ephemeral", "configMap", "secret", "projected", "downwardAPI"},
                            has))
      return {.kind = DataPlace::Kind::kNowhere};
    return {.kind = DataPlace::Kind::kDisk, .disk = Concat("volume ", Text(name))};
  }
  return {};
}

std::string SubPathOf(const Container& container, const Json& mount) {
  return CleanPath(Concat(Text(At(mount, "subPath")), container.Expand(std::string(Text(At(mount, "subPathExpr"))))));
}

}  // namespace

std::string CleanPath(std::string_view path) {
  std::vector<std::string> parts;
  for (std::string& part : Split(path, '/')) {
    if (part == ".." && !parts.empty()) parts.pop_back();
    if (part != "." && part != "..") parts.push_back(std::move(part));
  }
  return parts.empty() ? "" : "/" + Join(parts, "/");
}

bool IsWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

DataPlace PlaceOfFolder(const Json& workload, const Container& container, std::string_view folder,
                        const std::vector<std::string>& image_volumes) {
  const std::string path = CleanPath(folder);
  const Json* nearest = nullptr;
  std::string at;
  for (const Json& mount : Items(At(container.spec(), "volumeMounts"))) {
    std::string mount_path = CleanPath(Text(At(mount, "mountPath")));
    if (!IsWithin(path, mount_path) || mount_path.size() < at.size()) continue;
    nearest = &mount;
    at = std::move(mount_path);
  }
  if (nearest == nullptr) return {.kind = DataPlace::Kind::kNowhere, .folder = path};
  DataPlace place = DiskOfMount(workload, *nearest);
  place.folder = path;
  place.inside += SubPathOf(container, *nearest) + path.substr(at.size());
  const auto lies_between = [&](const std::string& volume) {
    return IsWithin(path, volume) && volume.size() > at.size();
  };
  if (place.OnDisk() && std::ranges::any_of(image_volumes, lies_between)) place.kind = DataPlace::Kind::kHidden;
  return place;
}

std::vector<Mount> MountsOf(const Json& workload, const Json& container) {
  std::vector<Mount> mounts;
  for (const Json& written : Items(At(container, "volumeMounts"))) {
    if (At(written, "readOnly") == true) continue;
    Mount mount{CleanPath(Text(At(written, "mountPath"))), std::string(Text(At(written, "name"))),
                DiskOfMount(workload, written)};
    mount.is_claim = !mount.place.claim.empty() || !mount.place.claim_template.empty();
    mount.is_empty_dir =
        !mount.is_claim && std::ranges::any_of(Items(At(PodSpecOf(workload), "volumes")), [&](const Json& volume) {
          return At(volume, "name") == mount.volume && (volume.contains("emptyDir") || volume.size() == 1);
        });
    mounts.push_back(std::move(mount));
  }
  return mounts;
}

std::vector<Mount> ClaimMountsOf(const Json& workload, const Json& container) {
  std::vector<Mount> mounts = MountsOf(workload, container);
  std::erase_if(mounts, std::not_fn(&Mount::is_claim));
  return mounts;
}

std::vector<std::pair<const Json*, const Json*>> PairContainers(const Json& before, const Json& after) {
  const auto& olds = Items(At(PodSpecOf(before), "containers"));
  std::map<std::string_view, const Json*> by_name;
  for (const Json& old : olds) by_name.try_emplace(Text(At(old, "name")), &old);
  const Json* only = olds.size() == 1 ? &olds.front() : &Null();
  std::vector<std::pair<const Json*, const Json*>> pairs;
  for (const Json& container : Items(At(PodSpecOf(after), "containers"))) {
    const auto found = by_name.find(Text(At(container, "name")));
    pairs.emplace_back(found == by_name.end() ? only : found->second, &container);
  }
  return pairs;
}

bool LooksLikeScratch(const Mount& mount) {
  constexpr std::array<std::string_view, 16> kWords = {"cache", "tmp",  "temp",   "scratch", "log",     "logs",
                                                       "run",   "shm",  "backup", "backups", "plugins", "transcode",
                                                       "dump",  "work", "build",  "models"};
  std::string words = Concat(mount.volume, mount.path);
  std::ranges::replace(words, '/', '-');
  return std::ranges::any_of(WordsOfName(words), [&](const std::string& word) { return Contains(kWords, word); });
}

std::vector<std::string> DiskMountsOf(const Json& workload, const Container& container) {
  std::vector<std::string> mounts;
  for (const Json& mount : Items(At(container.spec(), "volumeMounts"))) {
    const DataPlace place = DiskOfMount(workload, mount);
    if (place.OnDisk() && At(mount, "readOnly") != true)
      mounts.push_back(Concat(place.disk, ":", place.inside, SubPathOf(container, mount), " at ",
                              CleanPath(Text(At(mount, "mountPath")))));
  }
  std::ranges::sort(mounts);
  return mounts;
}

}  // namespace stateguard
